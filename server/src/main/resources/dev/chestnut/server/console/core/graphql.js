import { ApiError, call, inCollection } from './api.js';
import { catalog } from './catalog.js';
import { isNumber } from './json.js';

const NAMES = `{ __schema { types {
  name
  fields { name args { type { name } } type { ofType { ofType { ofType { name } } } } }
  inputFields { name }
} } }`;

let known;

export async function query(collection, text, options) {
  const reply = await call('POST', inCollection(collection, 'graphql'), { query: text }, options);
  const [error] = reply.errors ?? [];
  if (error) throw new ApiError({ code: error.extensions?.code, message: error.message });
  return reply;
}

/**
 * What GraphQL calls a table and its fields, since `max speed` is no name there. Introspection lists fields in the
 * schema's order, and tables in order too, with those that kept their names first.
 */
export async function graphqlNames(table) {
  const { version, schemas } = catalog;
  if (known?.version !== version) {
    const reply = await query(table.collection, NAMES);
    known = { version, types: new Map(reply.data.__schema.types.map((type) => [type.name, type])) };
  }
  const roots = known.types.get('Query').fields;
  const listing = new Set(roots.filter((_, place) => place % 2 === 0).map((root) => root.name));
  const keepsName = (name) => /^(?!__)[_A-Za-z]\w*$/.test(name) && listing.has(name);
  const renamed = schemas.map((schema) => schema.name).filter((name) => !keepsName(name));
  const place = keepsName(table.schema)
    ? roots.findIndex((root) => root.name === table.schema)
    : roots.length - 2 * (renamed.length - renamed.indexOf(table.schema));
  const root = roots[place];
  const inRows = known.types.get(root.type.ofType.ofType.ofType.name).fields.map((field) => field.name);
  const inFilters = known.types.get(root.args[0].type.name).inputFields.map((field) => field.name);
  const byField = (names) => new Map(table.definition.fields.map((field, place) => [field.name, names[place]]));
  return {
    rows: root.name,
    aggregate: roots[place + 1].name,
    score: inRows.at(-2),
    inRows: byField(inRows),
    inFilters: byField(inFilters),
  };
}

/** A field with its arguments, of which those that are undefined are left out. */
export function withArguments(name, values) {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  const list = given.map(([key, value]) => `${key}: ${key === 'direction' ? value : literal(value)}`);
  return list.length > 0 ? `${name}(${list.join(', ')})` : name;
}

export function selectRows(names, values, extraFields = []) {
  const fields = [...names.inRows.values(), ...extraFields].map((field) => `    ${field}\n`).join('');
  return `{\n  ${withArguments(names.rows, values)} {\n${fields}  }\n}`;
}

function literal(value) {
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (typeof value !== 'object' || isNumber(value)) return JSON.stringify(value);
  const members = Object.entries(value).map(([key, member]) => `${key}: ${literal(member)}`);
  return `{${members.join(', ')}}`;
}
