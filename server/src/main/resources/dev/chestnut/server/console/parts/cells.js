import { html } from '../core/html.js';
import { markParts } from '../core/marks.js';
import { isNumeric } from '../core/text.js';

/** More than a cell has room for. A row's own view shows the rest. */
const CELL_LENGTH = 300;

export const alignment = (field) => (isNumeric(field.type) ? 'numeric' : '');

/** A value as text, with the parts marked that resemble what was typed. */
export function value(stored, typed = '') {
  if (stored == null) return html`<span class="absent">null</span>`;
  if (stored === '') return html`<span class="absent">empty</span>`;
  if (!typed) return String(stored);
  return markParts(String(stored), typed).map(({ text, marked }) => (marked ? html`<mark>${text}</mark>` : text));
}

const oneLine = (text) =>
  text.slice(0, CELL_LENGTH).replace(/\r\n?|\n/g, ' ↵ ') + (text.length > CELL_LENGTH ? '…' : '');

export function cell(field, stored, typed, url) {
  const shown = typeof stored === 'string' ? oneLine(stored) : stored;
  const text = html`<bdi>${value(shown, typed)}</bdi>`;
  return html`<td class=${alignment(field)}>${url ? html`<a href=${url}>${text}</a>` : text}</td>`;
}

/** A few rows. `typedFor(name)` gives the text to mark in a field. */
export const rowsTable = (fields, rows, typedFor = () => '') =>
  html`<div class="scroll">
    <table class="rows">
      <thead>
        <tr>
          ${fields.map((field) => html`<th class=${alignment(field)}>${field.name}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          (row) =>
            html`<tr>
              ${fields.map((field) => cell(field, row[field.name], typedFor(field.name)))}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;

/** One row from `[name, value, typed]` entries, whole, in a style of `stacked` or `inline`. */
export const record = (entries, style) =>
  html`<dl class="record ${style}">
    ${entries.map(
      ([name, stored, typed]) =>
        html`<div>
          <dt>${name}</dt>
          <dd><bdi>${value(stored, typed)}</bdi></dd>
        </div>`,
    )}
  </dl>`;
