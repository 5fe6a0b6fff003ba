import { call, endpoint, whenKeyIsRefused } from './api.js';
import { keepsDigits } from './json.js';
import { currentKey, dropRefusedKey, startAfresh, takeRefusal, whenKeyChangesElsewhere } from './key.js';
import { route } from './route.js';
import { redraw } from './screen.js';

const POLL_MS = 1500;
/** With nothing to watch, it still asks now and then, so that a revoked key's data leaves the screen. */
const IDLE_POLL_MS = 10_000;
const OVERDUE_MS = 5000;

/** What the server holds, and who is asking. Each table is its status, with its schema as `definition`. */
export const catalog = {
  ready: false,
  error: undefined,
  /** Set while the server is slow to answer, so that what it said last may no longer hold. */
  overdue: false,
  /** Set while a key must be asked for. Its `reason` says why the last one was refused. */
  keyWanted: undefined,
  session: undefined,
  schemas: [],
  tables: [],
  rejected: [],
  /** Grows when a schema or a row count changes, so that what was read before is read again. */
  version: 0,
};

let onChange;
let signature;
let timer;
let latest = 0;
let lastUsed;

export function connect(listener) {
  onChange = listener;
  const refusal = takeRefusal();
  whenKeyIsRefused((error) => {
    const reason = currentKey() ? error.message : (catalog.keyWanted?.reason ?? refusal);
    dropRefusedKey();
    if (catalog.ready) return startAfresh(reason);
    catalog.keyWanted = { reason };
    redraw();
  });
  whenKeyChangesElsewhere(() => (catalog.ready ? startAfresh() : location.reload()));
  document.addEventListener('visibilitychange', () => document.hidden || refreshCatalog());
  if (!keepsDigits) {
    catalog.error = new Error(
      'This browser would round long numbers. Use Chrome 123, Firefox 135, Safari 18.4 or newer.',
    );
    return;
  }
  const hadKey = currentKey();
  // A remembered key may be from another data folder, and this server may need none.
  refreshCatalog().then(() => hadKey && catalog.keyWanted && refreshCatalog());
}

/** Pass `changed` after a write, which may have replaced rows without changing their number. */
export async function refreshCatalog({ changed = false } = {}) {
  if (!keepsDigits) return;
  clearTimeout(timer);
  if (changed) signature = undefined;
  const turn = ++latest;
  timer = setTimeout(() => {
    catalog.overdue = true;
    redraw();
  }, OVERDUE_MS);
  try {
    const [session, status, { schemas }] = await Promise.all(
      ['session', 'status', 'schemas'].map((path) => call('GET', endpoint(path))),
    );
    if (turn === latest) take(session, status, schemas);
  } catch (error) {
    if (turn === latest && error.code !== 'unauthenticated') catalog.error = error;
  }
  if (turn === latest) {
    clearTimeout(timer);
    catalog.overdue = false;
    const isWatching = catalog.error || catalog.tables.some(hasPendingWork) || route().page === 'status';
    if (!catalog.keyWanted && !document.hidden) timer = setTimeout(refreshCatalog, isWatching ? POLL_MS : IDLE_POLL_MS);
  }
  redraw();
}

function take(session, status, schemas) {
  const definitions = new Map(schemas.map((schema) => [schema.name, schema]));
  const tables = status.tables
    .map((table) => ({ ...table, definition: definitions.get(table.schema) }))
    .filter((table) => table.definition);
  const next = JSON.stringify([session, schemas, tables.map((table) => [table.collection, table.schema, table.rows])]);
  const changed = next !== signature || catalog.keyWanted || catalog.error;
  signature = next;
  Object.assign(catalog, { session, schemas, tables, rejected: status.rejected });
  Object.assign(catalog, { ready: true, error: undefined, keyWanted: undefined });
  if (changed) {
    catalog.version++;
    onChange();
  }
}

export const hasPendingWork = (table) => Boolean(table.backfill) || table.spellings_owed > 0 || table.vectors_owed > 0;

export const isInDoubt = () => Boolean(catalog.error) || catalog.overdue;

export const canWrite = () => !catalog.session.read_only;

export const collections = () => [...new Set(catalog.tables.map((table) => table.collection))];

export const tablesIn = (collection) => catalog.tables.filter((table) => table.collection === collection);

export const findTable = (collection, schema) => tablesIn(collection).find((table) => table.schema === schema);

export const paramsOf = (table) => ({ collection: table.collection, table: table.schema });

export const fuzzyFields = (table) =>
  table.definition.indexes.filter((index) => index.fuzzy).flatMap((index) => index.fields);

/** The collection in the URL, or else the one that was shown last, or else the first. */
export function currentCollection() {
  const named = route().params.get('collection');
  if (named !== null) lastUsed = named;
  return named ?? [lastUsed, 'default'].find((name) => tablesIn(name).length > 0) ?? collections()[0] ?? 'default';
}

/** The table in the URL, or the collection's first if it names none. Undefined if there is no such table. */
export function currentTable() {
  const named = route().params.get('table');
  return named === null ? tablesIn(currentCollection())[0] : findTable(currentCollection(), named);
}
