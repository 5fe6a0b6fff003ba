// What a load would do to the stored rows, and the choices that let a stopped one go ahead.
import { html, nothing } from '../../core/html.js';
import { count, number } from '../../core/text.js';
import { checkbox, labelled, select } from '../../parts/controls.js';
import { withControlNames } from '../../parts/reading.js';
import { failure } from '../../parts/states.js';

const SWITCHES = ['keep_totals', 'alter', 'forget'];

const names = (remark, flag) => remark.split(/[\s,.]+/).includes(flag);

/** Whether agreeing to lose values is all that these stops ask for. */
export const yesSettles = (stops) => stops.length > 0 && stops.every((stop) => names(stop, '--yes'));

/** A mode is the name of the load's option, or undefined for none. */
export function modePicker(rows, hasKey, mode, onChange) {
  const modes = [
    [undefined, `Add to its ${count(rows, 'row')}`],
    ...(hasKey || mode === 'update' ? [['update', 'Update: keep values that the file lacks']] : []),
    ['append', hasKey ? 'Append: change no stored row' : 'Append: add every row, even again'],
    ['replace', `Replace its ${count(rows, 'row')}`],
  ];
  return labelled('The table exists', select('The table exists', modes, mode, onChange));
}

/** Each is offered once one of the server's `remarks` names it. */
export function switches(chosen, onChange, remarks) {
  return SWITCHES.map((name) => {
    const flag = `--${name.replace('_', '-')}`;
    if (!(name in chosen) && !remarks.some((remark) => remark && names(remark, flag))) return nothing;
    const label = withControlNames(` ${flag}`).slice(2, -1);
    return checkbox(label, Boolean(chosen[name]), (on) => onChange({ ...chosen, [name]: on }));
  });
}

export function rowChanges({ row_changes: rows }) {
  if (!rows) return nothing;
  return html`<p class="row-changes">
    Adds ${count(rows.added, 'row')}, changes ${number(rows.changed)}, removes ${number(rows.removed)} and leaves
    ${number(rows.unchanged)} the same.
  </p>`;
}

export const whyItStops = ({ stops }) =>
  failure(stops.length > 0 && { message: ['This load would stop.', ...stops.map(withControlNames)].join('\n') });
