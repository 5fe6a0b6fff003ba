import { ApiError, call, endpoint, inCollection } from './api.js';
import { catalog } from './catalog.js';
import { isNumber } from './json.js';

let known;

export async function query(collection, text, options) {
  const reply = await call('POST', inCollection(collection, 'graphql'), { query: text }, options);
  const [error] = reply.errors ?? [];
  if (error) throw new ApiError({ code: error.extensions?.code, message: error.message });
  return reply;
}

/** What GraphQL calls a table and its fields, since `max speed` is no name there. */
export async function graphqlNames(table) {
  const { version } = catalog;
  if (known?.version !== version) known = { version, ...(await call('GET', endpoint('graphql-names'))) };
  const names = known.names.find(({ schema }) => schema === table.schema);
  if (!names) throw new ApiError({ code: 'not_found', message: `There is no table "${table.schema}" any more.` });
  // An object would put the fields whose names are numbers first.
  const byField = (named) => new Map(table.definition.fields.map(({ name }) => [name, named[name]]));
  const { rows, aggregate, built_in, in_rows, in_filters } = names;
  return { rows, aggregate, score: built_in._score, inRows: byField(in_rows), inFilters: byField(in_filters) };
}

/** A field with its arguments, of which those that are undefined are left out. */
export function withArguments(name, values) {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  const list = given.map(([key, value]) => `${key}: ${key === 'direction' ? value : literal(value)}`);
  return list.length > 0 ? `${name}(${list.join(', ')})` : name;
}

export function rowsField(names, values, extraFields = []) {
  const fields = [...names.inRows.values(), ...extraFields].map((field) => `    ${field}\n`).join('');
  return `  ${withArguments(names.rows, values)} {\n${fields}  }\n`;
}

export const selectRows = (names, values, extraFields) => `{\n${rowsField(names, values, extraFields)}}`;

function literal(value) {
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (typeof value !== 'object' || isNumber(value)) return JSON.stringify(value);
  const members = Object.entries(value).map(([key, member]) => `${key}: ${literal(member)}`);
  return `{${members.join(', ')}}`;
}
