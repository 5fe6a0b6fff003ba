import { catalog } from '../../core/catalog.js';
import { html, nothing } from '../../core/html.js';
import { go } from '../../core/route.js';
import { Task } from '../../core/task.js';
import { number } from '../../core/text.js';
import { value } from '../../parts/cells.js';
import { iconButton } from '../../parts/controls.js';
import { bar, failure, loading } from '../../parts/states.js';

const BARS = 5;
const SUGGESTED = 4;
/** A chart reads the whole table, so a larger one gets only those that are asked for. */
const MOST_ROWS_FOR_SUGGESTIONS = 100_000;

const tasks = new Map();
let tableKey;
let suggested = [];

export const chartedFields = (listing) => listing.charts ?? suggested;

export function toggleChart(listing, field) {
  const shown = chartedFields(listing);
  const charts = shown.includes(field) ? shown.filter((other) => other !== field) : [...shown, field];
  go(listing.link({ charts, after: listing.after, skipped: listing.skipped }));
}

/** Unless the URL names them, the charts are of fields whose values repeat among the first rows that were seen. */
export function loadCharts(listing, rows) {
  const key = JSON.stringify([listing.table.collection, listing.table.schema, listing.fields]);
  if (key !== tableKey) {
    tableKey = key;
    tasks.clear();
    suggested = [];
  }
  if (suggested.length === 0 && listing.table.rows <= MOST_ROWS_FOR_SUGGESTIONS) suggested = suggest(listing, rows);
  for (const field of chartedFields(listing)) {
    if (!tasks.has(field)) tasks.set(field, new Task());
    tasks.get(field).ensure([catalog.version, listing.filters], (options) => listing.commonest(field, BARS, options));
  }
}

function suggest(listing, rows) {
  const repeats = (field, place) => {
    const values = rows.map((row) => row[place]).filter((each) => each !== null);
    const distinct = new Set(values).size;
    return ['string', 'boolean'].includes(field.type) && distinct > 1 && distinct <= 0.7 * values.length;
  };
  return listing.fields
    .filter(repeats)
    .slice(0, SUGGESTED)
    .map((field) => field.name);
}

export function charts(listing) {
  const fields = chartedFields(listing).filter((field) => tasks.has(field));
  return fields.length > 0 ? html`<div class="charts">${fields.map((field) => chart(listing, field))}</div>` : nothing;
}

function chart(listing, field) {
  const { value: groups, error, pending } = tasks.get(field);
  const line = ({ key: [text], count }) => {
    const filter =
      text === null ? { field, operator: 'is_null', value: 'true' } : { field, operator: 'eq', value: text };
    const others = listing.filters.filter((other) => JSON.stringify(other) !== JSON.stringify(filter));
    const chosen = others.length < listing.filters.length;
    return html`<a
      href=${listing.link({ filters: chosen ? others : [...others, filter] })}
      aria-current=${chosen ? 'true' : nothing}
    >
      ${bar(count / groups[0].count)}<bdi class="clip">${value(text)}</bdi> <small>${number(count)}</small>
    </a>`;
  };
  return html`<section class="card chart" aria-label="Commonest values of ${field}" aria-busy=${pending}>
    <header>
      <h2 class="clip">${field}</h2>
      ${iconButton('close', `Hide the chart of ${field}`, () => toggleChart(listing, field))}
    </header>
    ${groups?.length === 0 ? html`<p class="muted">No values</p>` : (groups?.map(line) ?? (error ? failure(error) : loading('Counting')))}
  </section>`;
}
