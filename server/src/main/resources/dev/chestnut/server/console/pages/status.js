import { call, follow, inCollection } from '../core/api.js';
import { canWrite, catalog, isInDoubt, hasPendingWork, paramsOf, refreshCatalog } from '../core/catalog.js';
import { html, nothing } from '../core/html.js';
import { link } from '../core/route.js';
import { Task } from '../core/task.js';
import { count, number } from '../core/text.js';
import { rowsTable } from '../parts/cells.js';
import { confirmThen } from '../parts/dialog.js';
import { pendingWork } from '../parts/pending-work.js';
import { empty, failure, progress } from '../parts/states.js';

export const title = 'Status';

const catchUp = new Task();

async function finishWork(options) {
  for (const { collection, schema } of catalog.tables.filter(hasPendingWork)) {
    await follow(inCollection(collection, 'catch-up'), { schema }, options);
  }
  await refreshCatalog({ changed: true });
}

function summary(behind) {
  if (isInDoubt()) return 'The server is not answering, so its pending work is unknown.';
  const troubled = catalog.tables.filter((table) => table.problems?.length > 0).length;
  const work =
    behind > 0
      ? `Work is pending on ${count(behind, 'table')}. Queries and search go on meanwhile.`
      : 'No work is pending.';
  return troubled > 0 ? `${count(troubled, 'table has', 'tables have')} problems. ${work}` : work;
}

export function view() {
  const behind = catalog.tables.filter(hasPendingWork).length;
  return html`<div class="page narrow">
    <header class="page-head">
      <div class="grow">
        <h1>Status</h1>
        <p class="muted" role="status">${summary(behind)}</p>
      </div>
      ${
        behind > 0 && canWrite()
          ? html`<button type="button" ?disabled=${catchUp.pending} @click=${() => catchUp.run(finishWork)}>
              Finish it now
            </button>`
          : nothing
      }
    </header>
    ${catchUp.pending ? progress(catchUp.progress) : failure(catchUp.error)}
    ${
      catalog.tables.length > 0
        ? html`<div class="card">${catalog.tables.map(line)}</div>`
        : empty('status', 'No tables yet', html`<a class="button" href=${link('load')}>Load a file</a>`)
    }
    ${catalog.rejected.map(rejected)}
  </div>`;
}

function line(table) {
  const model = table.next_model ? `changing to ${table.next_model}` : (table.model ?? 'no vectors');
  return html`<section class="table-status" aria-label="${table.collection} / ${table.schema}">
    <div>
      <h2>
        <span class="muted">${table.collection} /</span> <a href=${link('browse', paramsOf(table))}>${table.schema}</a>
      </h2>
      <p class="muted">${count(table.rows, 'row')} · ${count(table.values, 'searchable value')} · ${model}</p>
    </div>
    ${pendingWork(table)}
  </section>`;
}

/** The server clears a whole collection's at once, so the question names all that would go. */
function clearRejected(collection) {
  const tables = catalog.rejected.filter((each) => each.collection === collection);
  const listed = tables.map((each) => `${count(each.count, 'row')} of ${each.schema}`).join(', ');
  const text = `This forgets what imports into ${collection} rejected: ${listed}. No stored row changes.`;
  confirmThen({ title: 'Clear the rejected rows?', text, verb: 'Clear them' }, async () => {
    await call('DELETE', inCollection(collection, 'rejections'));
    await refreshCatalog();
  });
}

const rejected = ({ collection, schema, count: total, latest }) =>
  html`<section class="card">
    <header class="row">
      <div class="grow">
        <h2>Imports into ${collection} / ${schema} rejected ${count(total, 'row')}</h2>
        <p class="muted">The latest ${number(latest.length)}</p>
      </div>
      ${canWrite() ? html`<button type="button" class="small" @click=${() => clearRejected(collection)}>Clear</button>` : nothing}
    </header>
    <div class="wrapping">${rowsTable([{ name: 'reason' }, { name: 'row' }], latest)}</div>
  </section>`;
