import { html } from '../core/html.js';
import { labelled, select } from './controls.js';
import { failure } from './states.js';

const AUTO = [undefined, 'Detect'];

const CHOICES = [
  [
    'format',
    'Format',
    [
      AUTO,
      ['csv', 'CSV'],
      ['tsv', 'TSV'],
      ['json', 'JSON'],
      ['jsonl', 'JSON Lines'],
      ['xlsx', 'Excel'],
      ['xml', 'XML'],
      ['parquet', 'Parquet'],
      ['xls', 'Excel 97 to 2003'],
      ['ods', 'OpenDocument'],
      ['html', 'Web page'],
    ],
  ],
  ['delimiter', 'Delimiter', [AUTO, [',', 'Comma'], [';', 'Semicolon'], ['\t', 'Tab'], ['|', 'Bar']]],
  [
    'date_order',
    'Date order',
    [AUTO, ['dmy', 'Day first (dmy)'], ['mdy', 'Month first (mdy)'], ['ymd', 'Year first (ymd)']],
  ],
  ['decimal', 'Decimal mark', [AUTO, ['.', 'Point (1.5)'], [',', 'Comma (1,5)']]],
  [
    'no_header',
    'Header',
    [
      [undefined, 'Has a header'],
      [true, 'No header'],
    ],
  ],
];

const TYPED = [
  ['header_rows', 'Header rows', '1', Number],
  ['skip_rows', 'Skip rows at the top', 'Detect', Number],
  ['skip_footer', 'Skip footer rows', '0', Number],
  ['encoding', 'Encoding', 'Detect', String],
  ['sheet', 'Sheet', 'Name or number', String],
  ['path', 'Path to the rows', 'In JSON or XML', String],
  ['nulls', 'Null texts', 'Such as N/A, -', (text) => text.split(',').map((part) => part.trim())],
];

/** The control that stands for each option that the server's messages may name. */
export const LABELS = {
  ...Object.fromEntries([...CHOICES, ...TYPED]),
  no_header: 'No header',
  types: 'Type',
  key: 'Key',
  index: 'Index: Exact',
  match: 'Index: Fuzzy',
  rejects: 'Download the bad rows',
  schema: 'Table',
  replace: 'Replace',
  update: 'Update',
  append: 'Append',
  yes: 'Discard those values',
  dry_run: 'First rows',
  skip_bad_rows: 'Skip bad rows',
  keep_totals: 'Keep totals',
  forget: 'Forget earlier choices',
  alter: 'Change it in every collection',
};

/** A message, with the names of controls in place of the `options` of the error or report that it came in. */
export const withControlNames = (message, { options }) =>
  options.reduce(
    (shown, { option, value, text }) =>
      option in LABELS ? shown.replaceAll(text, () => `“${LABELS[option]}”${value ? ` ${value}` : ''}`) : shown,
    message,
  );

export const readingFailure = (error) =>
  failure(error && { message: error.options ? withControlNames(error.message, error) : error.message });

/**
 * The options for reading a file, but for those that the page shows `elsewhere`. They open by themselves when one of
 * them is among the server's `mentions`.
 */
export function readingOptions(reading, onChange, mentions, elsewhere = []) {
  const isNamed = [...CHOICES, ...TYPED].some(([name]) => mentions.some(({ option }) => option === name));
  const input = ([name, label, hint, parse]) =>
    labelled(
      label,
      html`<input
        type=${parse === Number ? 'number' : 'text'}
        min="0"
        placeholder=${hint}
        .value=${String(reading[name] ?? '')}
        @change=${({ target }) => onChange({ ...reading, [name]: target.value ? parse(target.value) : undefined })}
      />`,
    );
  const choice = ([name, label, options]) =>
    labelled(
      label,
      select(label, options, reading[name], (value) => onChange({ ...reading, [name]: value })),
    );
  return html`<details ?open=${isNamed || Object.keys(reading).length > 0}>
    <summary>How the file is read</summary>
    <div class="form-grid">${CHOICES.map(choice)}${TYPED.filter(([name]) => !elsewhere.includes(name)).map(input)}</div>
  </details>`;
}
