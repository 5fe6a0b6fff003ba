import { findTable } from '../../core/catalog.js';
import { html, nothing } from '../../core/html.js';
import { count, number } from '../../core/text.js';
import { leading } from '../../core/verdicts.js';
import { record, value } from '../../parts/cells.js';
import { icon } from '../../parts/icons.js';
import { scoreMeter, verdictBadge } from '../../parts/states.js';
import { comparison } from './comparison.js';
import { MOVED } from './desk.js';
import { openFinder } from './finder.js';
import { clicks } from './keys.js';

const ADVICE = {
  tie: 'Several stored rows fit about as well. Pick the one that is meant.',
  unsure: 'The first row is plausible, but may be a different thing. Pick it only if it is the same.',
};

const definition = (desk) => findTable(desk.source.collection, desk.review.schema)?.definition;

const isKey = (desk, field) => definition(desk)?.key?.includes(field);

/** An object would put the fields whose names are numbers first. */
const fieldsOf = (desk, row) =>
  definition(desk)
    ?.fields.map(({ name }) => name)
    .filter((name) => name in row) ?? Object.keys(row);

const joined = (values, between = ' · ') => values.filter((each) => each != null && each !== '').join(between);

const cellsFor = (desk, item, wanted) => item.input.filter((_, column) => wanted(desk.review.compared[column]));

/** A few words that tell an item from the others. */
export function itemTitle(desk, item) {
  if (!desk.ofGroups) return joined(cellsFor(desk, item, Boolean).filter(Boolean).slice(0, 2));
  const { row } = item.rows.find((_, place) => item.parts[place] !== MOVED) ?? item.rows[0];
  const fields = fieldsOf(desk, row).filter((name) => !isKey(desk, name));
  return joined(fields.slice(0, 2).map((name) => row[name]));
}

/** The fields that were compared come first. */
function ordered(desk, row) {
  const fields = fieldsOf(desk, row);
  return [...new Set([...desk.review.compared.filter((name) => fields.includes(name)), ...fields])];
}

const summary = (desk, row) =>
  html`<bdi class="clip grow">${joined(ordered(desk, row).map((name) => row[name]))}</bdi>`;

const button = (desk, label, action, style = 'small') =>
  desk.source.canAnswer
    ? html`<button type="button" class=${style} @click=${clicks(desk, action)}>${label}</button>`
    : nothing;

const choice = (desk, place, body) =>
  html`<li
    aria-current=${desk.highlighted === place ? 'true' : nothing}
    @click=${clicks(desk, () => (desk.highlighted = place))}
  >
    ${body}
  </li>`;

function candidates(desk) {
  const item = desk.current;
  const tick = (chosen) => (chosen ? html`<span class="chosen" title="Chosen">${icon('check')}</span>` : nothing);
  const leaders =
    item.verdict === 'ambiguous'
      ? leading(
          item,
          item.rows.map(({ score }, text) => ({ score, text })),
        )
      : 0;
  const tone = (place) => (place === item.pick || place < leaders ? item.verdict : 'weak');
  const candidate = ({ row, score, taken_by: holder }, place) =>
    choice(
      desk,
      place,
      html`<kbd>${place < 9 ? place + 1 : '↓'}</kbd>${summary(desk, row)}${tick(item.pick === place)}
        ${holder == null ? nothing : html`<small class="badge ambiguous taken">Row ${number(holder + 1)} has it</small>`}
        ${score == null ? html`<small class="muted">found by hand</small>` : scoreMeter(score, tone(place))}
        ${button(desk, holder == null ? 'Pick' : 'Take', () => desk.pick(place))}`,
    );
  const none = item.rows.length;
  return html`${item.rows.map(candidate)}
  ${choice(
    desk,
    none,
    html`<kbd>N</kbd
      ><span class="grow">${none > 0 ? 'None of these' : 'Nothing stored resembles it'}</span>
      ${tick(item.reviewed && item.pick == null)}${button(desk, 'No match', () => desk.pick(none))}`,
  )}`;
}

function members(desk) {
  const isAlone = (place) => desk.parts.filter((part) => part === desk.parts[place]).length === 1;
  const member = (place) =>
    choice(
      desk,
      place,
      html`<span class="badge part ${desk.parts[place] === desk.parts[desk.places[0]] ? 'matched' : 'ambiguous'}"
          >Part ${desk.parts[place] + 1}</span
        >
        ${summary(desk, desk.current.rows[place].row)}
        ${desk.places.length > 1 ? button(desk, isAlone(place) ? 'Put back' : 'Split off', () => desk.toggle(place)) : nothing}`,
    );
  return desk.places.length > 0
    ? desk.places.map(member)
    : html`<li class="muted">Its rows have joined another group.</li>`;
}

function besideInput(desk) {
  const item = desk.current;
  const { row, evidence } = item.rows[desk.highlighted] ?? item.rows[0] ?? {};
  if (!row) return nothing;
  const given = (field) =>
    desk.review.compared.includes(field)
      ? joined(
          cellsFor(desk, item, (name) => name === field),
          ' ',
        )
      : undefined;
  const title = `Stored row ${item.rows[desk.highlighted] ? desk.highlighted + 1 : 1}`;
  return comparison(
    ['Your row', title],
    ordered(desk, row).map((field) => [field, given(field), row[field]]),
    evidence,
  );
}

function besideFirst(desk) {
  const [first, second] = desk.places;
  if (second === undefined) return nothing;
  const place = desk.highlighted === first ? second : desk.highlighted;
  const left = desk.current.rows[first].row;
  const { row, evidence } = desk.current.rows[place];
  const lines = fieldsOf(desk, row).map((field) => [field, left[field], row[field], isKey(desk, field)]);
  return comparison(['First row', `Row ${desk.places.indexOf(place) + 1}`], lines, first === 0 ? evidence : []);
}

function actions(desk) {
  const item = desk.current;
  if (!desk.source.canAnswer) return nothing;
  const isSplit = new Set(desk.places.map((place) => desk.parts[place])).size > 1;
  return html`<div class="row answers">
    ${desk.ofGroups ? button(desk, isSplit ? 'Confirm the split' : 'All one thing', () => desk.confirm(), 'small primary') : nothing}
    ${desk.ofGroups ? button(desk, 'All different', () => desk.settle({ none: true })) : nothing}
    <button type="button" class="small" @click=${() => openFinder(desk)}>
      ${icon('search')}${desk.ofGroups ? 'Join a row' : 'Find another row'}
    </button>
    ${item.reviewed || item.verdict === 'matched' ? button(desk, 'Reopen', () => desk.reopen()) : nothing}
  </div>`;
}

export function itemView(desk) {
  const item = desk.current;
  const where = desk.ofGroups
    ? `Group ${number(item.number + 1)}, of ${count(desk.places.length, 'row')}`
    : `Row ${number(item.number + 1)} of your file`;
  return html`<header class="asked">
      <div class="row">
        <span class="muted grow">${where}${item.reviewed ? ` · reviewed${item.by && ` by ${item.by}`}` : ''}</span>
        ${desk.ofGroups && !item.reviewed ? scoreMeter(item.score, item.verdict) : nothing}${verdictBadge(item.verdict, item.reason)}
      </div>
      <h2 id="asked" aria-live="polite"><bdi>${value(itemTitle(desk, item))}</bdi></h2>
      ${record(
        desk.review.columns.flatMap((name, column) =>
          desk.review.compared[column] && item.rows.length > 0 ? [] : [[name, item.input[column]]],
        ),
        'inline',
      )}
      ${item.reason ? html`<p class="muted">${ADVICE[item.reason]}</p>` : nothing}
    </header>
    <ul id="candidates" class="choices" tabindex="0" aria-label=${desk.ofGroups ? 'Rows of the group' : 'Candidates'}>
      ${desk.ofGroups ? members(desk) : candidates(desk)}
    </ul>
    ${actions(desk)} ${desk.ofGroups ? besideFirst(desk) : besideInput(desk)}`;
}
