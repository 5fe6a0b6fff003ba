import { catalog, currentCollection, currentTable, paramsOf } from '../core/catalog.js';
import { html, nothing } from '../core/html.js';
import { go, link, route } from '../core/route.js';
import { afterDraw } from '../core/screen.js';
import { Task } from '../core/task.js';
import { count, duration, number } from '../core/text.js';
import { alignment, cell, record } from '../parts/cells.js';
import { select, tablePicker } from '../parts/controls.js';
import { openDialog } from '../parts/dialog.js';
import { icon } from '../parts/icons.js';
import { shareButton } from '../parts/share.js';
import { empty, failure, loading, scoreMeter, warnings } from '../parts/states.js';
import { chartedFields, charts, loadCharts, toggleChart } from './browse/charts.js';
import { filterChips, filterForm } from './browse/filters.js';
import { followRenames, lostFields } from './browse/lost-fields.js';
import { Listing, PAGE_SIZES } from './browse/listing.js';
import { referencedUrl, referrerCells, referrerHeadings } from './browse/related.js';

export const title = 'Browse';
export const needsTable = true;
export const showsRows = true;

const page = new Task();
const total = new Task();
/** Cursors only lead forwards, so the way back is remembered: the page before each cursor of each list. */
const previousPages = new Map();
const pageKey = ({ identity }, after) => JSON.stringify([identity, after]);
let listing;

export function enter() {
  const table = currentTable();
  const shape = (each) => JSON.stringify(each && [paramsOf(each), each.definition.fields]);
  if (shape(table) !== shape(listing?.table)) [page, total].forEach((task) => task.reset());
  const wanted = (listing = table && new Listing(table, route().params));
  if (!wanted) return;
  if (wanted.lostFields.length > 0) {
    [page, total].forEach((task) => task.reset());
    return followRenames(wanted);
  }
  const { filters, sort, descending, size, after } = wanted;
  page.ensure([catalog.version, filters, sort, descending, size, after], async (options) => {
    const found = await wanted.page(options);
    const key = pageKey(wanted, after);
    if (!options.signal.aborted) {
      loadCharts(listing, found.rows);
      if (key !== page.value?.key) afterDraw(() => document.querySelector('.grid .scroll')?.scrollTo({ top: 0 }));
    }
    if (found.next) previousPages.set(pageKey(wanted, found.next), { after, skipped: wanted.skipped });
    return { ...found, key, skipped: wanted.skipped, isRanked: wanted.isRanked };
  });
  total.ensure([catalog.version, filters], (options) => wanted.count(options));
  if (page.value) loadCharts(wanted, page.value.rows);
}

export function view() {
  const place = { collection: currentCollection(), table: listing?.table.schema ?? route().params.get('table') };
  const picker = tablePicker('Table', place, (next) => go(link('browse', next)));
  if (!listing) {
    const missing = `There is no table “${place.table ?? ''}” in the collection “${place.collection}”.`;
    return empty(
      'browse',
      'No such table',
      html`<p>${missing}</p>
        ${picker}`,
    );
  }
  return html`<div class="page fill">
    <header class="page-head">
      <div class="grow">
        <h1 class="clip">${listing.table.schema}</h1>
        <p class="muted" role="status">${summary()}</p>
      </div>
      <span class="when-narrow">${picker}</span>
      ${shareButton(() => listing.describe(total.value), { disabled: !page.value })}
    </header>
    <div class="row">${filterForm(listing)}${filterChips(listing)}</div>
    ${listing.lostFields.length > 0 ? lostFields(listing) : page.value ? results(page.value) : page.error ? failure(page.error, enter) : loading('Reading rows')}
  </div>`;
}

function summary() {
  const all = count(listing.table.rows, 'row');
  const passing = total.value === undefined || total.pending ? '…' : number(total.value);
  const rows =
    listing.filters.length > 0 && !total.error && listing.lostFields.length === 0 ? `${passing} of ${all}` : all;
  return [rows, count(listing.fields.length, 'field'), page.value && duration(page.value.took)]
    .filter(Boolean)
    .join(' · ');
}

function results(found) {
  if (found.rows.length === 0) return noRows(found);
  return html`${warnings(found.warnings)} ${charts(listing)}
    <div class="card grid" aria-busy=${page.pending}>
      <div class="scroll">
        <table class="rows">
          <thead>
            <tr>
              <th class="place"><span class="unseen">Row</span></th>
              ${found.isRanked ? html`<th>score</th>` : nothing} ${listing.fields.map(heading)}
              ${referrerHeadings(listing.table)}
            </tr>
          </thead>
          <tbody>
            ${found.rows.map((row, place) => line(found, row, place))}
          </tbody>
        </table>
      </div>
      ${pager(found)}
    </div>`;
}

function noRows({ nearest }) {
  if (listing.filters.length === 0 && !listing.after) {
    return empty('browse', 'This table has no rows', html`<a class="button" href=${link('load')}>Load a file</a>`);
  }
  const suggestions = nearest.flatMap((hint) =>
    hint.values.map((value) => html`<a class="chip" href=${listing.withValue(hint, value)}>${value}</a>`),
  );
  return empty(
    'filter',
    'No rows pass these filters',
    html`${suggestions.length > 0 ? html`<p class="row">Did you mean ${suggestions}</p>` : nothing}
      <a class="button" href=${listing.link({ filters: [] })}>Clear the filters</a>`,
  );
}

function heading(field) {
  const sorted = listing.sort === field.name;
  const { descending } = listing;
  const next = sorted && descending ? { sort: null } : { sort: field.name, descending: sorted };
  const isKey = listing.table.definition.key.includes(field.name);
  return html`<th class=${alignment(field)} aria-sort=${sorted ? (descending ? 'descending' : 'ascending') : nothing}>
    <div>
      <a href=${listing.link(next)} aria-label="Sort by ${field.name}">
        <span>${field.name}${sorted ? icon(descending ? 'down' : 'up') : nothing}</span>
        <small>${field.type}${isKey ? ' · key' : ''}</small>
      </a>
      <button
        type="button"
        class="quiet square"
        title="Chart the commonest values"
        aria-label="Chart ${field.name}"
        aria-pressed=${chartedFields(listing).includes(field.name)}
        @click=${() => toggleChart(listing, field.name)}
      >
        ${icon('chart')}
      </button>
    </div>
  </th>`;
}

function line(found, row, place) {
  const position = number(found.skipped + place + 1);
  const entries = listing.fields.map((field, column) => [field.name, row[column]]);
  const open = () => openDialog(`Row ${position}`, () => record(entries, 'stacked'));
  const typedFor = (name) =>
    listing.filters.find((filter) => filter.field === name && filter.operator === 'matches')?.value;
  return html`<tr>
    <td class="place"><button type="button" aria-label="Open row ${position}" @click=${open}>${position}</button></td>
    ${found.isRanked ? html`<td>${scoreMeter(found.scores[place])}</td>` : nothing}
    ${listing.fields.map((field, column) =>
      cell(field, row[column], typedFor(field.name), referencedUrl(listing.table, field, row[column])),
    )}
    ${referrerCells(listing.table, row)}
  </tr>`;
}

function pager({ rows, next, skipped }) {
  const previous = previousPages.get(pageKey(listing, listing.after)) ?? (listing.skipped === listing.size && {});
  const button = (label, changes) =>
    html`<button
      type="button"
      class="small"
      ?disabled=${!changes}
      @click=${() => page.pending || go(listing.link(changes))}
    >
      ${label}
    </button>`;
  const of = total.value === undefined || total.pending ? '' : ` of ${number(total.value)}`;
  return html`<nav class="row pager" aria-label="Pages of rows">
    <span class="grow muted">Rows ${number(skipped + 1)}–${number(skipped + rows.length)}${of}</span>
    ${select(
      'Rows on a page',
      PAGE_SIZES.map((size) => [size, `${size} a page`]),
      listing.size,
      (size) => go(listing.link({ size })),
    )}
    ${button('First', listing.after && {})} ${button('Previous', previous)}
    ${button('Next', next && { after: next, skipped: skipped + rows.length })}
  </nav>`;
}
