import { fuzzyFields } from '../../core/catalog.js';
import { html } from '../../core/html.js';
import { value } from '../../parts/cells.js';
import { iconButton, select } from '../../parts/controls.js';
import { icon } from '../../parts/icons.js';

const KINDS = [
  ['on', 'means the same as'],
  ['same', 'must equal'],
];

/** A first pair: a searchable field and a column of its name, or else the first of each that is text. */
export function guessPair(columns, table) {
  const texts = (fields) => [...fields.filter((field) => field.type === 'string'), ...fields];
  const searchable = fuzzyFields(table);
  const shared = searchable.find((field) => columns.some((column) => column.name === field));
  return {
    column: shared ?? texts(columns)[0].name,
    kind: 'on',
    field: shared ?? searchable[0] ?? texts(table.definition.fields)[0].name,
  };
}

export function pairsEditor({ columns, preview }, table, pairs, onChange) {
  const fields = table.definition.fields.map((field) => field.name);
  const line = (pair, place) => {
    const set = (name) => (chosen) => onChange(pairs.with(place, { ...pair, [name]: chosen }));
    return html`<div class="pair">
      ${select(
        `Column ${place + 1}`,
        columns.map(({ name, label }) => [name, label || name]),
        pair.column,
        set('column'),
      )}
      ${select(`Comparison ${place + 1}`, KINDS, pair.kind, set('kind'))}
      ${select(`Field ${place + 1}`, fields, pair.field, set('field'))}
      <span
        >${place > 0 ? iconButton('close', `Remove pair ${place + 1}`, () => onChange(pairs.toSpliced(place, 1))) : ''}</span
      >
      <small class="muted clip">Such as <bdi>${value(preview[0]?.[pair.column])}</bdi></small>
    </div>`;
  };
  const add = () => {
    const unused = columns.filter(({ name }) => !pairs.some((pair) => pair.column === name));
    const { name } = unused.find((column) => fields.includes(column.name)) ?? unused[0] ?? columns[0];
    onChange([...pairs, { column: name, kind: 'on', field: fields.includes(name) ? name : fields[0] }]);
  };
  return html`<div class="pair headings muted">
      <small>Your column</small><small></small><small>Stored field</small>
    </div>
    ${pairs.map(line)}
    <div><button type="button" class="small" @click=${add}>${icon('plus')}Compare another column</button></div>`;
}
