import { fetchFile, follow, inCollection } from '../core/api.js';
import { canWrite, catalog, currentTable, paramsOf } from '../core/catalog.js';
import { html } from '../core/html.js';
import { link, replace } from '../core/route.js';
import { redraw } from '../core/screen.js';
import { Task } from '../core/task.js';
import { count } from '../core/text.js';
import { labelled, select, tablePicker } from '../parts/controls.js';
import { failure, progress } from '../parts/states.js';
import { Reviews } from './review/reviews.js';
import { unkeptReview } from './review/unkept.js';

export const title = 'Duplicates';
export const needsTable = true;
export const showsRows = true;

const ROLES = [
  ['on', 'Compare'],
  ['same', 'Must be equal'],
  ['ignored', 'Ignore'],
];

const reviews = new Reviews('duplicates');
const finding = new Task();
let table;
/** The role of each field, by its name. */
let roles;

const usualRole = ({ definition }, name) => (definition.key?.includes(name) ? 'ignored' : 'on');

export function enter() {
  const next = currentTable() ?? catalog.tables[0];
  if (JSON.stringify(next.definition) !== JSON.stringify(table?.definition)) {
    roles = new Map(next.definition.fields.map(({ name }) => [name, usualRole(next, name)]));
  }
  table = next;
  reviews.enter();
}

const fieldsWith = (role) => [...roles.keys()].filter((name) => roles.get(name) === role);

async function run() {
  const { collection, schema } = table;
  // Only when it chooses the fields itself does the server leave out one that merely numbers the rows.
  const isUsual = [...roles].every(([name, role]) => role === 'same' || role === usualRole(table, name));
  const request = { schema, on: isUsual ? [] : fieldsWith('on'), same: fieldsWith('same') };
  const keep = async (work) => ({
    review: (await follow(inCollection(collection, 'review-duplicates'), request, work)).result,
  });
  const look = async (work) => {
    const url = inCollection(collection, 'duplicates-file');
    const groups = { ...request, every_row: false };
    const { result, file } = await follow(url, { ...groups, explain: true, output: 'jsonl' }, work);
    const about = { kind: 'duplicates', name: schema, schema, columns: [], compared: [], warnings: result.warnings };
    return {
      unkept: unkeptReview(collection, await file.text(), about, (output) => fetchFile(url, { ...groups, output })),
    };
  };
  if (await finding.run(canWrite() ? keep : look)) reviews.open(collection, finding.value);
}

export const view = () => reviews.deskView() ?? setup();

function setup() {
  const role = ([name, chosen]) =>
    labelled(
      name,
      select(`Use of ${name}`, ROLES, chosen, (next) => {
        roles.set(name, next);
        redraw();
      }),
    );
  return html`<div class="page narrow">
    <header class="page-head">
      <div>
        <h1>Find duplicates</h1>
        <p class="muted">
          Group the rows that are one thing, then settle the doubtful groups. The table is not changed.
        </p>
      </div>
    </header>
    <fieldset ?disabled=${finding.pending}>
      <section class="card padded stack">
        <div class="form-grid wide">
          ${labelled(
            'Table',
            tablePicker('Table', paramsOf(table), (place) => replace(link('duplicates', place))),
          )}
        </div>
        <p class="muted">Compare every field that says something about which row it is.</p>
        <div class="form-grid roles">${[...roles].map(role)}</div>
      </section>
    </fieldset>
    <div class="card action-bar">
      ${
        finding.pending
          ? html`${progress(finding.progress)}<button type="button" @click=${() => finding.reset()}>Cancel</button>`
          : html`<div class="grow">
                ${finding.error ? failure(finding.error) : html`<span class="muted">Among ${count(table.rows, 'stored row')}.</span>`}
              </div>
              <button type="button" class="primary" ?disabled=${fieldsWith('on').length === 0} @click=${run}>
                Find duplicates
              </button>`
      }
    </div>
    ${reviews.listView()}
  </div>`;
}
