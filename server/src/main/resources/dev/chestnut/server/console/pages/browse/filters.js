import { html, live, nothing } from '../../core/html.js';
import { go } from '../../core/route.js';
import { focusOn, redraw } from '../../core/screen.js';
import { value } from '../../parts/cells.js';
import { select, submits } from '../../parts/controls.js';
import { icon } from '../../parts/icons.js';

const WORDS = {
  eq: 'is',
  not: 'is not',
  matches: 'resembles',
  contains: 'contains',
  startsWith: 'starts with',
  endsWith: 'ends with',
  in: 'is one of',
  gt: '>',
  gte: '≥',
  lt: '<',
  lte: '≤',
  is_null: 'is null',
};

const HINTS = { date: 'YYYY-MM-DD', time: 'HH:MM:SS', timestamp: 'YYYY-MM-DDTHH:MM:SSZ' };

/** The filter that is being put together. */
const draft = { field: undefined, operator: 'eq', value: '' };

export function operatorsFor(type) {
  if (type === 'boolean') return ['eq', 'is_null'];
  const textual = ['matches', 'contains', 'startsWith', 'endsWith'];
  return Object.keys(WORDS).filter((operator) => type === 'string' || !textual.includes(operator));
}

/** The values of "is one of", between commas. One that holds a comma is in quotes, as in a CSV file. */
export const splitList = (text) =>
  [...`${text},`.matchAll(/\s*"((?:[^"]|"")*)"\s*,|([^,]*),/g)].map(
    ([, quoted, plain]) => quoted?.replaceAll('""', '"') ?? plain.trim(),
  );

export const joinList = (values) =>
  values.map((each) => (/[",]|^\s|\s$/.test(each) ? `"${each.replaceAll('"', '""')}"` : each)).join(', ');

function edit(changes) {
  Object.assign(draft, changes);
  redraw();
}

export function filterForm(listing) {
  const field = listing.fields.find(({ name }) => name === draft.field) ?? listing.fields[0];
  const operators = operatorsFor(field.type);
  const operator = operators.includes(draft.operator) ? draft.operator : 'eq';
  const isYesOrNo = operator === 'is_null' || field.type === 'boolean';
  const text = isYesOrNo ? String(draft.truth !== 'false') : draft.value;
  const add = () => {
    draft.value = '';
    go(listing.link({ filters: [...listing.filters, { field: field.name, operator, value: text }] }));
  };
  return html`<form class="row filter-form" aria-label="Add a filter" @submit=${submits(add)}>
    ${select(
      'Field',
      listing.fields.map(({ name }) => name),
      field.name,
      (name) => edit({ field: name }),
    )}
    ${select(
      'Condition',
      operators.map((each) => [each, WORDS[each]]),
      operator,
      (each) => edit({ operator: each }),
    )}
    ${
      isYesOrNo
        ? select('Value', ['true', 'false'], text, (truth) => edit({ truth }))
        : html`<input
            aria-label="Value"
            required
            placeholder=${operator === 'in' ? 'Values, between commas' : (HINTS[field.type] ?? 'Value')}
            .value=${live(text)}
            @input=${({ target }) => edit({ value: target.value })}
          />`
    }
    <button>${icon('filter')}Filter</button>
  </form>`;
}

export function filterChips(listing) {
  const chip = (filter) => {
    const isNullTest = filter.operator === 'is_null';
    const words = isNullTest && filter.value === 'false' ? 'is not null' : (WORDS[filter.operator] ?? filter.operator);
    const remove = () => {
      go(listing.link({ filters: listing.filters.filter((other) => other !== filter) }));
      focusOn('.filter-form select');
    };
    return html`<li class="chip">
      <span class="clip"
        >${filter.field}
        <span class="muted">${words}</span> ${isNullTest ? nothing : html`<b>${value(filter.value)}</b>`}</span
      >
      <button type="button" aria-label="Remove the filter on ${filter.field}" @click=${remove}>${icon('close')}</button>
    </li>`;
  };
  return listing.filters.length > 0
    ? html`<ul class="row" aria-label="Filters">
        ${listing.filters.map(chip)}
      </ul>`
    : nothing;
}
