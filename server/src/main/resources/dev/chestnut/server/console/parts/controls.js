import { catalog, collections, tablesIn } from '../core/catalog.js';
import { html, live, nothing } from '../core/html.js';
import { icon } from './icons.js';

/** Each option is a text, or a pair of a value and its text. */
export function select(label, options, value, onChange, { disabled = false } = {}) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  return html`<select
    aria-label=${label}
    ?disabled=${disabled}
    @change=${(event) => onChange(pairs[event.target.selectedIndex][0])}
  >
    ${pairs.map(([each, text]) => html`<option .selected=${live(each === value)}>${text}</option>`)}
  </select>`;
}

export const labelled = (label, control) => html`<label class="labelled"><span>${label}</span>${control}</label>`;

export const checkbox = (label, checked, onChange) =>
  html`<label class="check">
    <input type="checkbox" .checked=${live(checked)} @change=${(event) => onChange(event.target.checked)} />${label}
  </label>`;

export const iconButton = (name, label, onClick) =>
  html`<button type="button" class="quiet square" aria-label=${label} title=${label} @click=${onClick}>
    ${icon(name)}
  </button>`;

/** Picks `{collection, table}`. With `orAll`, a collection may be picked whole, and the table is then null. */
export function tablePicker(label, { collection, table }, onChange, { orAll = false } = {}) {
  const several = collections().length > 1;
  const options = collections().flatMap((name) => [
    ...(orAll ? [[{ collection: name, table: null }, several ? `All tables in ${name}` : 'All tables']] : []),
    ...tablesIn(name).map(({ schema }) => [
      { collection: name, table: schema },
      several ? `${name} / ${schema}` : schema,
    ]),
  ]);
  const chosen = options.find(([each]) => each.collection === collection && each.table === table);
  if (!chosen) options.unshift([{ collection, table }, table ?? collection]);
  return catalog.tables.length > 0 ? select(label, options, (chosen ?? options[0])[0], onChange) : nothing;
}

/** A form's submit handler. The console sends no form itself. */
export const submits = (action) => (event) => {
  event.preventDefault();
  action(event.target.elements);
};
