// Links from a row to the rows that it references, and to those that reference it.
import { catalog, paramsOf } from '../../core/catalog.js';
import { html } from '../../core/html.js';
import { link } from '../../core/route.js';

const beside = (table) => catalog.tables.filter(({ collection }) => collection === table.collection);

const rowsWith = (table, field, value) => link('browse', { ...paramsOf(table), [`${field}.eq`]: String(value) });

/** The URL of the row that a cell references, if it references one. */
export function referencedUrl(table, field, value) {
  const target = value != null && value !== '' && beside(table).find(({ schema }) => schema === field.references);
  return target && target.definition.key.length === 1 ? rowsWith(target, target.definition.key[0], value) : undefined;
}

/** The fields that hold this table's key, each with its own table. */
const referrers = (table) =>
  (table.definition.key.length === 1 ? beside(table) : []).flatMap((from) =>
    from.definition.fields.filter(({ references }) => references === table.schema).map((field) => ({ from, field })),
  );

/** A cell for each of the `referrers`. The row is a list of values in the schema's order. */
export function referrerCells(table, row) {
  const key = row[table.definition.fields.findIndex(({ name }) => name === table.definition.key[0])];
  return referrers(table).map(
    ({ from, field }) => html`<td><a href=${rowsWith(from, field.name, key)}>${from.schema}</a></td>`,
  );
}

export const referrerHeadings = (table) => referrers(table).map(({ field }) => html`<th>as ${field.name}</th>`);
