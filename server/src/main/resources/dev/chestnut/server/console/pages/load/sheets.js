// Lists a workbook's sheets, which the API does not, by reading one small part of its zip archive.

const END_OF_DIRECTORY = 0x06054b50;
const END_LENGTH = 22;
const LONGEST_COMMENT = 65_535;
/** A table's name is cut short, so past this length the sheet's name goes first. */
const LONG_NAME = 80;

const bytes = async (file, start, end) => new DataView(await file.slice(start, end).arrayBuffer());

async function readPart(file, name) {
  const tail = await bytes(file, Math.max(0, file.size - END_LENGTH - LONGEST_COMMENT));
  let end = tail.byteLength - END_LENGTH;
  while (tail.getUint32(end, true) !== END_OF_DIRECTORY) end--;
  const start = tail.getUint32(end + 16, true);
  const directory = await bytes(file, start, start + tail.getUint32(end + 12, true));
  const short = (at) => directory.getUint16(at, true);
  let at = 0;
  while (new TextDecoder().decode(new Uint8Array(directory.buffer, at + 46, short(at + 28))) !== name) {
    at += 46 + short(at + 28) + short(at + 30) + short(at + 32);
  }
  const entry = directory.getUint32(at + 42, true);
  const header = await bytes(file, entry, entry + 30);
  const data = entry + 30 + header.getUint16(26, true) + header.getUint16(28, true);
  const packed = file.slice(data, data + directory.getUint32(at + 20, true)).stream();
  return new Response(
    short(at + 10) === 0 ? packed : packed.pipeThrough(new DecompressionStream('deflate-raw')),
  ).text();
}

/** The names of the visible sheets. There are none if the file is no workbook that can be read here. */
export async function listSheets(file) {
  try {
    const book = new DOMParser().parseFromString(await readPart(file, 'xl/workbook.xml'), 'application/xml');
    return [...book.getElementsByTagNameNS('*', 'sheet')]
      .filter((sheet) => (sheet.getAttribute('state') ?? 'visible') === 'visible')
      .map((sheet) => sheet.getAttribute('name'));
  } catch {
    // The server says what is wrong with a damaged workbook, and a sheet's name can still be typed.
    return [];
  }
}

/** The server names a table after its file, so each sheet but the first is sent under a name of its own. */
export function nameForSheet(fileName, sheet, sheets) {
  if (sheet === undefined || sheet === sheets[0]) return fileName;
  const letters = (name) =>
    name
      .normalize('NFKD')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, '');
  const isDistinct = letters(sheet) && !sheets.some((other) => other !== sheet && letters(other) === letters(sheet));
  const label = isDistinct ? sheet : `${sheet} ${sheets.indexOf(sheet) + 1}`;
  const [, stem, ending] = fileName.match(/^(.+?)((?:\.\w+)?(?:\.gz)?)$/is);
  return `${stem.length + label.length > LONG_NAME ? `(${label}) ${stem}` : `${stem} (${label})`}${ending}`;
}
