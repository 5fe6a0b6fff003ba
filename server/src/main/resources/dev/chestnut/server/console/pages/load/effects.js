// What a load would do to the stored rows, and the choices that let a stopped one go ahead.
import { html, nothing } from '../../core/html.js';
import { count, number } from '../../core/text.js';
import { checkbox, labelled, select } from '../../parts/controls.js';
import { LABELS, readingFailure } from '../../parts/reading.js';

const SWITCHES = ['keep_totals', 'alter', 'forget'];

/** Whether agreeing to lose values is all that these stops ask for. */
export const yesSettles = ({ stops, options }) =>
  options.some(({ option, text }) => option === 'yes' && stops.every((stop) => stop.includes(text)));

/** A mode is the name of the load's option, or undefined for none. `rows` is undefined if no check has counted them. */
export function modePicker(rows, hasKey, mode, onChange) {
  const stored = rows === undefined ? 'rows' : count(rows, 'row');
  const modes = [
    [undefined, `Add to its ${stored}`],
    ...(hasKey || mode === 'update' ? [['update', 'Update: keep values that the file lacks']] : []),
    ['append', hasKey ? 'Append: change no stored row' : 'Append: add every row, even again'],
    ['replace', `Replace its ${stored}`],
  ];
  return labelled(
    rows === undefined ? 'If the table exists' : 'The table exists',
    select('The table exists', modes, mode, onChange),
  );
}

/** Each is offered once it is among the server's `mentions`. */
export function switches(chosen, onChange, mentions) {
  return SWITCHES.map((name) => {
    if (!(name in chosen) && !mentions.some(({ option }) => option === name)) return nothing;
    return checkbox(LABELS[name], Boolean(chosen[name]), (on) => onChange({ ...chosen, [name]: on }));
  });
}

export function rowChanges({ row_changes: rows }) {
  if (!rows) return nothing;
  return html`<p class="row-changes">
    Adds ${count(rows.added, 'row')}, changes ${number(rows.changed)}, removes ${number(rows.removed)} and leaves
    ${number(rows.unchanged)} the same.
  </p>`;
}

export const whyItStops = ({ stops, options }) =>
  readingFailure(stops.length > 0 && { message: ['This load would stop.', ...stops].join('\n'), options });
