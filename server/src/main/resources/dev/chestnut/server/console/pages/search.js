import { call, inCollection } from '../core/api.js';
import {
  catalog,
  collections,
  currentCollection,
  findTable,
  fuzzyFields,
  paramsOf,
  tablesIn,
} from '../core/catalog.js';
import { csvLine, jsonLine, save } from '../core/files.js';
import { graphqlNames, rowsField } from '../core/graphql.js';
import { html, live, nothing } from '../core/html.js';
import { go, link, replace, route } from '../core/route.js';
import { afterDraw, focusOn, redraw } from '../core/screen.js';
import { Task } from '../core/task.js';
import { count, duration, number } from '../core/text.js';
import { leading, meaning, worthShowing } from '../core/verdicts.js';
import { rowsTable, value } from '../parts/cells.js';
import { tablePicker } from '../parts/controls.js';
import { icon } from '../parts/icons.js';
import { curl, shareButton } from '../parts/share.js';
import { empty, failure, loading, scoreMeter, verdictBadge, warnings } from '../parts/states.js';
import * as typeAhead from './search/type-ahead.js';

export const title = 'Search';
export const needsTable = true;
export const showsRows = true;

/** A pause in typing. It also keeps within the rate at which browsers let a page change its URL. */
const PAUSE_MS = 120;
const PAGE = 10;
/** The most that the server puts in one reply. */
const MOST_ROWS = 100_000;
/** The least score that the page shows, so that a copy or a download has the same values. */
const LEAST_SCORE = 0.01;

const search = new Task();
/** What has been typed, until it is in the URL. */
let draft;
let timer;
/** What a key that was pressed is to do, once the results are those of the text in the box. */
let onResults;

function state() {
  const { params } = route();
  return {
    collection: currentCollection(),
    table: params.get('table'),
    q: draft ?? params.get('q'),
    limit: params.get('limit'),
  };
}

export function focus() {
  if (!document.querySelector('#search')) go(link('search', { collection: currentCollection() }));
  focusOn('#search');
}

export function enter() {
  const { collection, table, q, limit } = state();
  if (!document.querySelector('#search')) focusOn('#search');
  // The address has moved on, and not by typing.
  typeAhead.closeUnlessFor(q);
  if (!q?.trim()) {
    onResults = undefined;
    return search.reset();
  }
  const request = {
    text: q,
    schema: table ?? undefined,
    limit: Number(limit) || PAGE,
    rows: 3,
    explain: true,
  };
  search.ensure([catalog.version, collection, request], async (options) => {
    const start = performance.now();
    // The timer lets this task end, and its results be drawn, first.
    const reply = await call('POST', inCollection(collection, 'search'), request, options).finally(() =>
      setTimeout(actOnResults),
    );
    const result = { ...reply, matches: worthShowing(reply.matches) };
    return { collection, request, result, took: performance.now() - start };
  });
}

function type(text) {
  draft = text;
  onResults = undefined;
  typeAhead.typed(text);
  clearTimeout(timer);
  timer = setTimeout(() => {
    typeAhead.suggest(state());
    submit();
  }, PAUSE_MS);
  redraw();
}

function choose(text) {
  draft = text;
  submit();
}

function submit() {
  clearTimeout(timer);
  const next = { ...state(), q: draft || null, limit: null };
  draft = undefined;
  if (document.querySelector('#search')) replace(link('search', next));
}

/** The results on the screen may still be those of an earlier text. */
function whenCurrent(action) {
  onResults = action;
  if (draft !== undefined) submit();
  afterDraw(actOnResults);
}

function actOnResults() {
  if (search.pending || !onResults) return;
  const action = onResults;
  onResults = undefined;
  const best = document.querySelector('#search:focus') && document.querySelector('.hit h2 a');
  if (best) action(best);
}

function moveFocus(event) {
  if (event.target.id === 'search' && !event.isComposing && ['Enter', 'ArrowDown'].includes(event.key)) {
    event.preventDefault();
    // With no match, the nearest value is only pointed at.
    const opens = () => event.key === 'Enter' && search.value.result.verdict !== 'none';
    return whenCurrent((best) => (opens() ? best.click() : best.focus()));
  }
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const stops = [...document.querySelectorAll('#search, .hit h2 a')];
  if (step && stops.includes(event.target)) {
    event.preventDefault();
    stops[stops.indexOf(event.target) + step]?.focus();
  }
}

export function view() {
  const current = state();
  return html`<div class="page narrow" @keydown=${moveFocus}>
    <h1 class="unseen">Search</h1>
    <div class="search-box" role="search">
      ${search.pending ? html`<i class="spinner"></i>` : icon('search')}
      <input
        id="search"
        type="search"
        role="combobox"
        aria-label="Search"
        aria-autocomplete="list"
        aria-controls="suggestions"
        aria-expanded=${typeAhead.isOpen()}
        aria-activedescendant=${typeAhead.activeId() ?? nothing}
        placeholder="Type what you mean"
        autocomplete="off"
        spellcheck="false"
        .value=${live(current.q ?? '')}
        @input=${(event) => type(event.target.value)}
        @keydown=${(event) => typeAhead.press(event, choose)}
        @blur=${typeAhead.close}
      />
      ${typeAhead.list(choose)}
      ${tablePicker('Where to search', current, (place) => go(link('search', { ...state(), ...place })), { orAll: true })}
    </div>
    ${otherCollections(current)}
    ${search.value ? results(search.value) : search.pending ? loading('Searching') : search.error ? failure(search.error, enter) : invitation(current)}
  </div>`;
}

function otherCollections({ collection, q }) {
  const others = collections().filter((name) => name !== collection);
  if (others.length === 0) return nothing;
  return html`<nav class="row" aria-label="Other collections">
    <span class="muted">Searching <b>${collection}</b>. Or search</span>
    ${others.map((name) => html`<a class="chip" href=${link('search', { collection: name, q })}><span class="clip">${name}</span></a>`)}
  </nav>`;
}

function invitation({ collection, table }) {
  const tables = tablesIn(collection).filter((each) => table === null || each.schema === table);
  const card = (each) => {
    const fields = [...new Set(fuzzyFields(each))];
    return html`<a class="card table-card" href=${link('browse', paramsOf(each))}>
      <strong class="clip">${each.schema}</strong>
      <span class="muted">${count(each.rows, 'row')}</span>
      <span>${fields.length > 0 ? `Searched by ${fields.join(', ')}` : 'No field has a fuzzy index to search'}</span>
    </a>`;
  };
  return html`${empty(
      'search',
      'Find rows by what you meant',
      html`<p>
        Typos, abbreviations and words in another order are all fine. Press <kbd>/</kbd> to search from any page.
      </p>`,
    )}
    <div class="card-grid">${tables.map(card)}</div>`;
}

function results(found) {
  const { request, result, took } = found;
  const { verdict, reason, matches } = result;
  const more = () => replace(link('search', { ...state(), limit: request.limit + 2 * PAGE }));
  const firstWeak = leading(result, matches);
  return html`<div class="row summary">
      <p class="row grow" role="status">
        ${verdictBadge(verdict, reason)}<span>${meaning(result)}</span>
        <span class="muted">${count(matches.length, 'value')} in ${duration(took)}</span>
      </p>
      ${shareButton(() => describe(found), { disabled: matches.length === 0 })}
    </div>
    ${warnings(result.warnings)}
    ${
      matches.length === 0
        ? empty('search', html`Nothing resembles “${request.text}”`, html`<p>Try other words, or another table.</p>`)
        : nothing
    }
    <div class="stack" aria-busy=${search.pending}>
      ${matches.map(
        (match, place) =>
          html`${place === firstWeak ? html`<p class="divider">${place === 0 ? 'Nearest values' : 'Less likely'}</p>` : nothing}
          ${hit(found, match, place < firstWeak ? verdict : 'weak')}`,
      )}
    </div>
    ${matches.length === request.limit ? html`<button type="button" class="more" @click=${more}>Show more</button>` : nothing}`;
}

function fieldsOf(table, match) {
  const index = table.definition.indexes.find(({ fields }) => fields.join(',') === match.index_name);
  return index?.fields ?? match.index_name.split(',');
}

function hit({ collection, request }, match, tone) {
  const table = findTable(collection, match.schema_name);
  if (!table) return nothing;
  const matched = fieldsOf(table, match);
  const isMatched = (field) => matched.includes(field.name);
  const fields = table.definition.fields.toSorted((a, b) => isMatched(b) - isMatched(a));
  const filters = matched.map((field) => {
    const stored = match.rows[0]?.[field];
    return stored == null ? [`${field}.is_null`, 'true'] : [`${field}.eq`, String(stored)];
  });
  const url = link('browse', [...Object.entries(paramsOf(table)), ...filters]);
  return html`<article class="card hit">
    <header>
      <div class="grow">
        <h2>
          <a href=${url}><bdi>${value(match.text, request.text)}</bdi></a>
        </h2>
        <p class="muted">
          <span class="origin">${table.schema} · ${matched.join(', ')}</span>
          ${count(match.row_count, 'row')}${match.explanation ? ` · ${match.explanation}` : ''}
        </p>
      </div>
      ${scoreMeter(match.score, tone)}
    </header>
    ${rowsTable(fields, match.rows, (name) => (matched.includes(name) ? request.text : ''))}
    ${match.row_count > match.rows.length ? html`<a class="rest" href=${url}>Browse all ${number(match.row_count)} rows</a>` : nothing}
  </article>`;
}

/** The page holds only the first rows of each value, so a download searches again for all of them. */
async function withAllRows(collection, request, options) {
  const reply = await call('POST', inCollection(collection, 'search'), { ...request, rows: MOST_ROWS }, options);
  const matches = worthShowing(reply.matches);
  if (matches.some((match) => match.rows.length < match.row_count)) {
    throw new Error(`A search can download at most ${count(MOST_ROWS, 'row')}. Browse a value to download its rows.`);
  }
  return { ...reply, matches };
}

function asCsv({ matches }) {
  const rows = matches.flatMap((match) => match.rows.map((row) => ({ match, row })));
  const fields = [...new Set(rows.flatMap(({ row }) => Object.keys(row)))];
  return [
    csvLine(['_table', '_match', '_score', ...fields]),
    ...rows.map(({ match, row }) => {
      const cells = new Map(Object.entries(row));
      return csvLine([match.schema_name, match.text, match.score, ...fields.map((field) => cells.get(field))]);
    }),
  ];
}

/** GraphQL has no search over several fields and tables, so its form lists the rows of the values that were found. */
async function asGraphql(collection, matches) {
  const lists = [];
  for (const [schema, found] of Map.groupBy(matches, (match) => match.schema_name)) {
    const table = findTable(collection, schema);
    const names = await graphqlNames(table);
    const holding = (match) =>
      Object.fromEntries(
        fieldsOf(table, match).map((field) => {
          const stored = match.rows[0][field];
          return [names.inFilters.get(field), stored === null ? { is_null: true } : { eq: stored }];
        }),
      );
    lists.push(rowsField(names, { where: { or: found.map(holding) }, limit: 0 }));
  }
  return `{\n${lists.join('')}}`;
}

async function describe({ collection, request, result }) {
  const download = (name, write) => async (options) =>
    save(name, write(await withAllRows(collection, request, options)));
  return {
    collection,
    graphql: await asGraphql(collection, result.matches),
    curl: curl(collection, 'search', { ...request, rows: MOST_ROWS, min_score: LEAST_SCORE }),
    downloads: [
      ['CSV', download('search.csv', asCsv)],
      ['JSON', download('search.json', (whole) => [jsonLine(whole)])],
    ],
  };
}
