import { call, inCollection } from '../core/api.js';
import { catalog, collections, currentCollection, currentTable } from '../core/catalog.js';
import { jsonLine, save } from '../core/files.js';
import { graphqlNames, selectRows } from '../core/graphql.js';
import { html, nothing } from '../core/html.js';
import { parseJson } from '../core/json.js';
import { go, link, route } from '../core/route.js';
import { afterDraw } from '../core/screen.js';
import { Task } from '../core/task.js';
import { select } from '../parts/controls.js';
import { curl, shareButton } from '../parts/share.js';
import { failure, loading } from '../parts/states.js';

export const title = 'GraphQL';
export const needsTable = true;

const SCRIPTS = ['react/react.production.min.js', 'react-dom/react-dom.production.min.js', 'graphiql/graphiql.min.js'];
const STYLES = ['lib/graphiql/graphiql.min.css', 'styles/graphiql.css'];

const editor = new Task();
/** GraphiQL lives here, and keeps its tabs and history while other pages are shown. */
const host = Object.assign(document.createElement('div'), { className: 'card editor' });
let editedQuery;
let editedVariables = '';
/** The operation that was run last, since a document may hold several. */
let lastOperation;
let libraries;
let root;
let source;

// Tab indents in the editor, so the keyboard needs another way out. Escape first closes any list of completions.
host.addEventListener(
  'keydown',
  (event) => {
    const isEditing = event.target.matches('.CodeMirror textarea') && !document.querySelector('.CodeMirror-hints');
    if (event.key === 'Escape' && isEditing) {
      event.stopPropagation();
      host.querySelector('.graphiql-execute-button').focus();
    }
  },
  { capture: true },
);

function attach(tag, properties) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error('The editor could not be fetched from the server.'));
    document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror }));
  });
}

/** They are several megabytes, so only this page fetches them. */
function loadLibraries() {
  libraries ??= Promise.all([
    ...STYLES.map((file) => attach('link', { rel: 'stylesheet', href: `console/${file}` })),
    ...SCRIPTS.map((file) => attach('script', { src: `console/lib/${file}`, async: false })),
  ]).catch((error) => {
    libraries = undefined;
    throw error;
  });
  return libraries;
}

/** Read from the editor itself: GraphiQL's own reading rounds long numbers, and it reports edits only after a pause. */
function variables() {
  const text = host.querySelector('.graphiql-editor-tool .CodeMirror')?.CodeMirror.getValue().trim();
  return text ? parseJson(text) : undefined;
}

/** GraphiQL reads the schema again whenever it is given another fetcher. */
function fetcherFor(collection) {
  if (source?.collection !== collection || source.version !== catalog.version) {
    const fetcher = (request) => {
      if (request.operationName !== 'IntrospectionQuery') lastOperation = request.operationName;
      return call('POST', inCollection(collection, 'graphql'), {
        ...request,
        variables: request.variables && variables(),
      }).catch(({ message }) => ({ errors: [{ message }] }));
    };
    source = { collection, version: catalog.version, fetcher };
  }
  return source.fetcher;
}

/** The variables go wherever the query does: without them it would run unfiltered. */
const editedLink = (collection) =>
  link('graphql', { collection, query: editedQuery, variables: editedVariables || null });

function keepInUrl() {
  if (route().page === 'graphql') history.replaceState(null, '', editedLink(source.collection));
}

function onEditQuery(query) {
  editedQuery = query;
  keepInUrl();
}

function onEditVariables(text) {
  editedVariables = text;
  keepInUrl();
}

export function enter() {
  const collection = currentCollection();
  const table = currentTable() ?? catalog.tables[0];
  editor.run(async ({ signal }) => {
    await loadLibraries();
    const { params } = route();
    const variablesText = params.get('variables') ?? (params.has('query') ? '' : editedVariables);
    const query = params.get('query') ?? editedQuery ?? selectRows(await graphqlNames(table), { limit: 5 });
    // CodeMirror measures itself as it starts, so the host must be on the page by then.
    if (!signal.aborted) afterDraw(() => show(collection, query, variablesText));
    return true;
  });
}

/** A query that comes by a link gets a tab of its own, so that the one being written is kept. */
function openTab(query, variablesText) {
  window.ReactDOM.flushSync(() => host.querySelector('.graphiql-tab-add')?.click());
  host.querySelector('.graphiql-query-editor .CodeMirror')?.CodeMirror.setValue(query);
  host.querySelector('.graphiql-editor-tool .CodeMirror')?.CodeMirror.setValue(variablesText);
}

function show(collection, query, variablesText) {
  const { GraphiQL, React, ReactDOM } = window;
  if (editedQuery?.trim() && query !== editedQuery) openTab(query, variablesText);
  editedQuery = query;
  editedVariables = variablesText;
  root ??= ReactDOM.createRoot(host);
  root.render(
    React.createElement(GraphiQL, {
      fetcher: fetcherFor(collection),
      query,
      variables: variablesText,
      onEditQuery,
      onEditVariables,
      isHeadersEditorEnabled: false,
      // Queries hold people's data, so none is left in the browser's storage.
      storage: null,
    }),
  );
}

function operationName() {
  const { definitions } = window.GraphiQL.GraphQL.parse(editedQuery);
  const names = definitions.filter(({ kind }) => kind === 'OperationDefinition').map(({ name }) => name?.value);
  return names.includes(lastOperation) ? lastOperation : names[0];
}

function describe() {
  const { collection } = source;
  const request = { query: editedQuery, variables: variables(), operationName: operationName() };
  const download = async (options) =>
    save('result.json', [jsonLine(await call('POST', inCollection(collection, 'graphql'), request, options))]);
  return { collection, curl: curl(collection, 'graphql', request), downloads: [['JSON', download]] };
}

export function view() {
  const pick = (collection) => go(editedLink(collection));
  return html`<div class="page fill">
    <header class="page-head">
      <div class="grow">
        <h1>GraphQL</h1>
        <p class="muted">
          <kbd>Ctrl Space</kbd> completes, <kbd>Ctrl Enter</kbd> runs, and <kbd>Esc</kbd> leaves the editor.
        </p>
      </div>
      ${collections().length > 1 ? select('Collection', collections(), currentCollection(), pick) : nothing}
      ${shareButton(describe, { disabled: !editor.value })}
    </header>
    ${failure(editor.error, enter)} ${editor.pending && !root ? loading('Loading the editor') : nothing} ${host}
  </div>`;
}
