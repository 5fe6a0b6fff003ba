const FORMULA = /^([\t\r]|\s*[=+\-@＝＋－＠])/;
const SIGNED_NUMBER = /^[-+]\d*([.,]\d*)?$/;
const SIGNED_FIGURE =
  /^[-+]\p{Sc}?(\d{1,3}([.,'’ \u00A0\u202F]\d{2,3}){1,8}|\d+)([.,]\d+)?([ \u00A0\u202F]?[\p{Sc}%])?$/u;
/** Spreadsheets in many countries split at semicolons and tabs too, after which a formula could start. */
const NEEDS_QUOTES = /[",;\t\r\n]|^\s|\s$/;

export function save(name, content) {
  const url = URL.createObjectURL(content instanceof Blob ? content : new Blob(content));
  Object.assign(document.createElement('a'), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** As the server's exports do, it puts a quote before text that a spreadsheet would run as a formula. */
export function csvLine(values) {
  const cells = values.map((value) => {
    const runs =
      typeof value === 'string' && FORMULA.test(value) && !SIGNED_NUMBER.test(value) && !SIGNED_FIGURE.test(value);
    const text = `${runs ? "'" : ''}${value ?? ''}`;
    return value === '' || NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  });
  // A blank line is no row to most readers.
  return `${cells.join(',') || '""'}\r\n`;
}

export const jsonLine = (value) => `${JSON.stringify(value)}\n`;
