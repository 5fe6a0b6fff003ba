import { call, endpoint } from '../core/api.js';
import { canWrite, catalog, paramsOf, refreshCatalog } from '../core/catalog.js';
import { html, keyed, nothing } from '../core/html.js';
import { link } from '../core/route.js';
import { Task } from '../core/task.js';
import { count } from '../core/text.js';
import { submits } from '../parts/controls.js';
import { closeDialog, confirmThen, openDialog } from '../parts/dialog.js';
import { owedWork } from '../parts/owed-work.js';
import { empty, failure, loading } from '../parts/states.js';

export const title = 'Schemas';

const tablesOf = (schema) => catalog.tables.filter((table) => table.schema === schema.name);

function edit({ name }) {
  const definition = new Task();
  const saving = new Task();
  definition.run(async (options) =>
    JSON.stringify(
      await call('GET', endpoint('schemas/{schema}/definition', { schema: name }), undefined, options),
      null,
      2,
    ),
  );
  const save = async ({ json }) => {
    const saved = await saving.run(async () => {
      await call('PUT', endpoint('schemas/{schema}', { schema: name }), json.value);
      await refreshCatalog({ changed: true });
    });
    if (saved) closeDialog();
  };
  const form = () =>
    html`<form class="stack" @submit=${submits(save)}>
      <p class="muted">
        A change applies at once, in every collection. A new index is backfilled. The values of a field that you remove
        can’t be read again: to rename one, give it <code>renamed_from</code>.
      </p>
      <textarea name="json" aria-label="Definition" rows="18" spellcheck="false" .value=${definition.value}></textarea>
      ${failure(saving.error)}
      <div class="row end">
        <button type="button" @click=${closeDialog}>Cancel</button>
        <button class="primary" ?disabled=${saving.pending}>Save</button>
      </div>
    </form>`;
  openDialog(`Edit ${name}`, () =>
    definition.value ? keyed(definition, form()) : definition.error ? failure(definition.error) : loading(),
  );
}

function deletionQuestion(name, tables) {
  const rows = count(
    tables.reduce((sum, table) => sum + table.rows, 0),
    'row',
  );
  const text = `This deletes the schema, and its ${rows} in ${count(tables.length, 'collection')}. It can’t be undone.`;
  return { title: `Delete ${name}?`, text, verb: `Delete ${rows}` };
}

function remove(schema) {
  let stated = tablesOf(schema);
  const question = deletionQuestion(schema.name, stated);
  const wasStated = ({ collection, rows }) =>
    stated.some((each) => each.collection === collection && each.rows === rows);
  confirmThen(question, async () => {
    // Others may have written while the question was open.
    const tables = (await call('GET', endpoint('status'))).tables.filter((table) => table.schema === schema.name);
    if (!tables.every(wasStated)) {
      stated = tables;
      Object.assign(question, deletionQuestion(schema.name, tables));
      throw new Error('Its rows changed after you were asked, so nothing was deleted. These are the figures now.');
    }
    await call('DELETE', endpoint('schemas/{schema}', { schema: schema.name }));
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
      <p><a href=${link('browse', paramsOf(table))}>${count(table.rows, 'row')}</a> in ${table.collection}</p>
      ${owedWork(table)}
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
