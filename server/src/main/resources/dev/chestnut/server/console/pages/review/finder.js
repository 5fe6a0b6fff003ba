import { call, inCollection } from '../../core/api.js';
import { html, live, nothing } from '../../core/html.js';
import { afterDraw, focusOn } from '../../core/screen.js';
import { Task } from '../../core/task.js';
import { record } from '../../parts/cells.js';
import { closeDialog, openDialog } from '../../parts/dialog.js';
import { failure, warnings } from '../../parts/states.js';

const MOST_ROWS = 20;

/** Searches the table for a row that the current item doesn't offer. */
export function openFinder(desk) {
  const search = new Task();
  let text = '';
  let highlighted = 0;
  let searching;
  let taken = false;
  const rows = () => search.value?.matches.flatMap((match) => match.rows).slice(0, MOST_ROWS) ?? [];

  const type = ({ target }) => {
    text = target.value;
    highlighted = 0;
    if (!text.trim()) return search.reset();
    const request = { text, schema: desk.review.schema, limit: 10, rows: MOST_ROWS };
    searching = search.run((options) => call('POST', inCollection(desk.source.collection, 'search'), request, options));
  };
  const take = (row) => {
    if (!row || taken) return;
    taken = true;
    closeDialog();
    desk.act(() => desk.take(row));
  };
  const onKey = async (event) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by) {
      event.preventDefault();
      highlighted = Math.max(0, Math.min(highlighted + by, rows().length - 1));
      afterDraw(() => document.querySelector('.found [aria-current]')?.scrollIntoView({ block: 'nearest' }));
    } else if (event.key === 'Enter' && !event.isComposing) {
      // It takes a row for what has been typed, and never one of an earlier search.
      if ((await searching) && event.target.closest('dialog[open]')) take(rows()[highlighted]);
    }
  };
  const line = (row, place) =>
    html`<li aria-current=${place === highlighted ? 'true' : nothing} @click=${() => take(row)}>
      ${record(
        Object.entries(row).flatMap(([name, stored]) => (stored == null ? [] : [[name, stored, text]])),
        'inline',
      )}
    </li>`;

  openDialog(
    desk.ofGroups ? 'Join a row, with its duplicates' : 'Find the stored row',
    () =>
      html`<input
          id="finder"
          type="search"
          autocomplete="off"
          aria-label="Search the table"
          placeholder="Search ${desk.review.schema}"
          .value=${live(text)}
          @input=${type}
          @keydown=${onKey}
        />
        ${failure(search.error)} ${warnings(search.value?.warnings)}
        <ul class="choices found" aria-busy=${search.pending}>
          ${rows().map(line)}
        </ul>
        <p class="muted">
          ${search.value && rows().length === 0 ? 'Nothing stored resembles that.' : html`<kbd>↑</kbd> <kbd>↓</kbd> move, and <kbd>Enter</kbd> takes the row.`}
        </p>`,
  );
  focusOn('#finder');
}
