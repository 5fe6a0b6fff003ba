import { follow, inCollection } from '../core/api.js';
import { canWrite, catalog, isInDoubt, owesWork, paramsOf, refreshCatalog } from '../core/catalog.js';
import { html, nothing } from '../core/html.js';
import { link } from '../core/route.js';
import { Task } from '../core/task.js';
import { count, number } from '../core/text.js';
import { rowsTable } from '../parts/cells.js';
import { owedWork } from '../parts/owed-work.js';
import { empty, failure, progress } from '../parts/states.js';

export const title = 'Status';

const catchUp = new Task();

async function finishWork(options) {
  for (const { collection, schema } of catalog.tables.filter(owesWork)) {
    await follow(inCollection(collection, 'catch-up'), { schema }, options);
  }
  await refreshCatalog({ changed: true });
}

function summary(owing) {
  if (isInDoubt()) return 'The server is not answering, so what it owes is unknown.';
  const troubled = catalog.tables.filter((table) => table.problems?.length > 0).length;
  const work =
    owing > 0 ? `Work is owed on ${count(owing, 'table')}. Queries and search go on meanwhile.` : 'No work is owed.';
  return troubled > 0 ? `${count(troubled, 'table has', 'tables have')} problems. ${work}` : work;
}

export function view() {
  const owing = catalog.tables.filter(owesWork).length;
  return html`<div class="page narrow">
    <header class="page-head">
      <div class="grow">
        <h1>Status</h1>
        <p class="muted" role="status">${summary(owing)}</p>
      </div>
      ${
        owing > 0 && canWrite()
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
    ${owedWork(table)}
  </section>`;
}

const rejected = ({ collection, schema, count: total, latest }) =>
  html`<section class="card">
    <header>
      <h2>Imports into ${collection} / ${schema} rejected ${count(total, 'row')}</h2>
      <p class="muted">The latest ${number(latest.length)}</p>
    </header>
    <div class="wrapping">${rowsTable([{ name: 'reason' }, { name: 'row' }], latest)}</div>
  </section>`;
