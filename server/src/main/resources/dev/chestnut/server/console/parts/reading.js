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

const FLAG = /(?<=\s)--[a-z-]+/g;

const LABELS = new Map([
  ...[...CHOICES, ...TYPED].map(([name, label]) => [`--${name.replaceAll('_', '-')}`, label]),
  ...Object.entries({ '--input-format': 'Format', '--null': 'Null texts', '--no-header': 'No header' }),
  ...Object.entries({ '--type': 'Type', '--key': 'Key', '--schema': 'Table', '--replace': 'Replace' }),
  ...Object.entries({ '--update': 'Update', '--append': 'Append', '--yes': 'Discard those values' }),
  ...Object.entries({ '--keep-totals': 'Keep totals', '--forget': 'Forget earlier choices' }),
  ['--alter', 'Change it in every collection'],
]);

/** The server's advice names the command line's options. This names the controls that stand for them. */
export const withControlNames = (message) =>
  message.replace(FLAG, (flag) => (LABELS.has(flag) ? `“${LABELS.get(flag)}”` : flag));

export const readingFailure = (error) => failure(error && { message: withControlNames(error.message) });

/**
 * The options for reading a file, but for those that the page shows `elsewhere`. They open by themselves when one of
 * the server's `remarks` names an option.
 */
export function readingOptions(reading, onChange, remarks, elsewhere = []) {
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
  return html`<details ?open=${remarks.some((remark) => remark?.match(FLAG)) || Object.keys(reading).length > 0}>
    <summary>How the file is read</summary>
    <div class="form-grid">${CHOICES.map(choice)}${TYPED.filter(([name]) => !elsewhere.includes(name)).map(input)}</div>
  </details>`;
}
