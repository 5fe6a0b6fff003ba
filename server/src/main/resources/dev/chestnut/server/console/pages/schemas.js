import { call, endpoint } from '../core/api.js';
import { canWrite, catalog, paramsOf, refreshCatalog } from '../core/catalog.js';
import { html, nothing } from '../core/html.js';
import { link } from '../core/route.js';
import { count } from '../core/text.js';
import { confirmThen } from '../parts/dialog.js';
import { pendingWork } from '../parts/pending-work.js';
import { empty } from '../parts/states.js';
import { edit } from './schemas/editor.js';

export const title = 'Schemas';

const tablesOf = (schema) => catalog.tables.filter((table) => table.schema === schema.name);

const rowsIn = (tables) => tables.reduce((sum, table) => sum + table.rows, 0);

function deletionQuestion(name, collection, tables) {
  const rows = count(rowsIn(tables), 'row');
  const what =
    collection === undefined
      ? `the schema, and its ${rows} in ${count(tables.length, 'collection')}.`
      : `its ${rows} in ${collection}. The schema, and its rows in other collections, stay.`;
  const title = `Delete ${name}${collection === undefined ? '' : ` from ${collection}`}?`;
  return {
    title,
    text: `This deletes ${what} Any decisions and reviews go with the rows. It can’t be undone.`,
    verb: `Delete ${rows}`,
    rows: rowsIn(tables),
  };
}

/** Deletes the table in one collection, or without one the schema and all of its tables. */
function remove({ name }, collection) {
  const isDeleted = (table) => table.schema === name && (collection ?? table.collection) === table.collection;
  const route = collection === undefined ? 'schemas/{schema}' : 'collections/{collection}/schemas/{schema}';
  const question = deletionQuestion(name, collection, catalog.tables.filter(isDeleted));
  confirmThen(question, async () => {
    // Others may write while the question is open, so the server is told how many rows it stated.
    try {
      await call('DELETE', endpoint(route, { collection, schema: name }, { max_rows: question.rows }));
    } catch (refusal) {
      if (refusal.code !== 'conflict') throw refusal;
      const tables = (await call('GET', endpoint('status'))).tables.filter(isDeleted);
      if (rowsIn(tables) <= question.rows) throw refusal;
      Object.assign(question, deletionQuestion(name, collection, tables));
      throw new Error('Rows were added after you were asked, so nothing was deleted. These are the figures now.', {
        cause: refusal,
      });
    }
    await refreshCatalog({ changed: true });
  });
}

export function view() {
  return html`<div class="page narrow">
    <header class="page-head">
      <div>
        <h1>Schemas</h1>
        <p class="muted">An exact index makes filters quick. A fuzzy one also lets search find a field’s values.</p>
      </div>
    </header>
    ${
      catalog.schemas.length > 0
        ? catalog.schemas.map(card)
        : empty(
            'schemas',
            'No schemas yet',
            html`<p>Loading a file makes one.</p>
              <a class="button" href=${link('load')}>Load a file</a>`,
          )
    }
  </div>`;
}

function card(schema) {
  const buttons = html`<button type="button" class="small" @click=${() => edit(schema)}>Edit</button>
    <button type="button" class="small" @click=${() => remove(schema)}>Delete</button>`;
  const usage = (table) =>
    html`<div class="table-status">
      <div class="row">
        <p><a href=${link('browse', paramsOf(table))}>${count(table.rows, 'row')}</a> in ${table.collection}</p>
        ${canWrite() ? html`<button type="button" class="small quiet" aria-label="Delete the table ${schema.name} in ${table.collection}" @click=${() => remove(schema, table.collection)}>Delete the table</button>` : nothing}
      </div>
      ${pendingWork(table)}
    </div>`;
  return html`<section class="card" aria-label=${schema.name}>
    <header class="row">
      <div class="grow">
        <h2>${schema.name}</h2>
        <p class="muted">${schema.description || (schema.inferred ? 'Inferred from a file' : 'Declared')}</p>
      </div>
      ${canWrite() ? buttons : nothing}
    </header>
    <div class="scroll">
      <table class="rows fields">
        <thead>
          <tr>
            <th>Field</th>
            <th>Type</th>
            <th>Indexes</th>
            <th>Notes</th>
          </tr>
        </thead>
        <tbody>
          ${schema.fields.map((field) => fieldLine(schema, field))}
        </tbody>
      </table>
    </div>
    ${tablesOf(schema).map(usage)}
  </section>`;
}

function fieldLine(schema, field) {
  const isKeysOwn = (index) => !index.fuzzy && JSON.stringify(index.fields) === JSON.stringify(schema.key);
  const badge = ({ fields, fuzzy }) =>
    html`<span class="badge ${fuzzy ? 'accent' : ''}"
      >${fuzzy ? 'fuzzy' : 'exact'}${fields.length > 1 ? `: ${fields.join(' + ')}` : ''}</span
    > `;
  const notes = [
    field.description,
    field.label && field.label !== field.name && `Headed “${field.label}”`,
    field.required && 'Required',
    field.allowed.length > 0 && `One of ${field.allowed.join(', ')}`,
  ];
  return html`<tr>
    <th scope="row">${field.name}</th>
    <td><code>${field.type}</code></td>
    <td>
      ${schema.key.includes(field.name) ? html`<span class="badge ambiguous">key</span> ` : nothing}
      ${schema.indexes.filter((index) => index.fields.includes(field.name) && !isKeysOwn(index)).map(badge)}
    </td>
    <td class="muted">${notes.filter(Boolean).join(' · ')}</td>
  </tr>`;
}
