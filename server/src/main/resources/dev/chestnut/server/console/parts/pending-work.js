import { isInDoubt, hasPendingWork } from '../core/catalog.js';
import { html, nothing } from '../core/html.js';
import { count, number } from '../core/text.js';
import { warnings } from './states.js';

const meter = (label, done, total, figure) =>
  html`<div class="progress">
    <span>${label}</span><span class="muted">${figure}</span>
    <progress aria-label=${label} max=${Math.max(1, total)} value=${Math.max(0, done)}></progress>
  </div>`;

/** How far a table is with its backfill, spellings and vectors, and what holds them up. */
export function pendingWork(table) {
  if (isInDoubt()) return html`<span class="badge">Unknown</span>`;
  if (!hasPendingWork(table) && !table.problems?.length) return html`<span class="badge matched">Up to date</span>`;
  const { backfill, rows, values } = table;
  const pending = (label, left) =>
    left > 0 ? meter(label, values - left, values, `${number(left)} pending`) : nothing;
  return html`<div class="stack tight">
    ${
      backfill
        ? meter(
            `Backfilling ${backfill.indexes.join('; ')}`,
            backfill.rows_done,
            rows,
            `${number(backfill.rows_done)} of ${count(rows, 'row')}`,
          )
        : nothing
    }
    ${pending('Spellings', table.spellings_owed)} ${pending('Vectors', table.vectors_owed)} ${warnings(table.problems)}
  </div>`;
}
