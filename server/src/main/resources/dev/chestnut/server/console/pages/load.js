import { ApiError, endpoint, follow, inCollection, upload } from '../core/api.js';
import { canWrite, collections, currentCollection, findTable, refreshCatalog } from '../core/catalog.js';
import { save } from '../core/files.js';
import { html, nothing } from '../core/html.js';
import { askBeforeLeaving } from '../core/key.js';
import { go, link } from '../core/route.js';
import { focusOn, redraw } from '../core/screen.js';
import { Task } from '../core/task.js';
import { count } from '../core/text.js';
import { rowsTable } from '../parts/cells.js';
import { checkbox, labelled, select } from '../parts/controls.js';
import { chosenFiles, dropZone } from '../parts/file-drop.js';
import { readingFailure, readingOptions, withControlNames } from '../parts/reading.js';
import { empty, note, progress, warnings } from '../parts/states.js';
import { badRows } from './load/bad-rows.js';
import { columnsTable, keyPicker } from './load/columns.js';
import { modePicker, rowChanges, switches, whyItStops, yesSettles } from './load/effects.js';
import { listSheets, nameForSheet } from './load/sheets.js';

export const title = 'Load';

/** Each check sends the whole file, so a larger one is checked again only on request. */
const MOST_BYTES_TO_RECHECK = 20_000_000;

/** A pause in typing a name, after which the load is checked under it. */
const PAUSE_MS = 400;

const check = new Task();
/** The file's own columns, which are read when a check fails before any has passed. */
const columns = new Task();
const load = new Task();
let files = [];
let sheets = [];
let choices;
/** The last check that passed. It stays when a choice fails, so that the choice can be taken back. */
let plan;
let isStale = false;
/** Set from the typing of a name until it has been checked. Load can be pressed meanwhile, if it could be before. */
let naming;

askBeforeLeaving(() => load.pending);

const noFieldChoices = () => ({ types: new Map(), key: undefined, indexes: undefined });

const noTableChoices = () => ({
  ...noFieldChoices(),
  /** As typed. */
  schema: undefined,
  mode: undefined,
  switched: {},
  skipBadRows: false,
});

export function takeFiles(dropped) {
  if (!load.pending && canWrite()) {
    clear();
    files = dropped;
    choices = { ...noTableChoices(), collection: currentCollection(), reading: {} };
    runCheck();
    findSheets(dropped);
  }
  go(link('load'));
}

async function findSheets(chosen) {
  const found = chosen.length > 0 ? await listSheets(chosen[0]) : [];
  if (files === chosen) sheets = found;
  redraw();
}

function clear() {
  files = [];
  sheets = [];
  plan = undefined;
  stopNaming();
  [check, columns, load].forEach((task) => task.reset());
}

const collection = () => choices.collection.trim() || 'default';

function send(extra, options) {
  const schema = choices.schema?.trim() || undefined;
  const { key, indexes, types, reading, mode, switched } = choices;
  const request = { schema, key, indexes, types: Object.fromEntries(types), reading, ...switched, ...extra };
  if (mode) request[mode] = true;
  const names = files.map((file) => nameForSheet(file.name, reading.sheet, sheets));
  return follow(inCollection(collection(), 'load'), upload(files, request, names), options);
}

async function runCheck() {
  isStale = false;
  // A yes is to the losses that one check stated, and the next may find others.
  choices.yes = false;
  const named = naming;
  const passed = await check.run(async (options) => {
    const { result, file } = await send({ dry_run: true, skip_bad_rows: true, rejects: true }, options);
    if (!options.signal.aborted) plan = { ...result, rejects: file };
    return result;
  });
  if (naming === named && !check.pending) stopNaming();
  if (check.error && !plan) {
    const { reading } = choices;
    columns.ensure(reading, (options) => follow(endpoint('columns'), upload(files.slice(0, 1), { reading }), options));
  }
  return passed;
}

function stopNaming() {
  clearTimeout(naming?.timer);
  naming = undefined;
  redraw();
}

function typeName(changes) {
  const wasReady = naming?.wasReady ?? isReady();
  stopNaming();
  Object.assign(choices, changes, { mode: undefined });
  [check, load].forEach((task) => task.reset());
  naming = { wasReady, timer: setTimeout(checkAgain, PAUSE_MS) };
}

/** A press right after typing a name goes ahead only into a new table, since nobody has seen what it does to another. */
async function pressLoad() {
  if (naming) {
    stopNaming();
    if (!(await runCheck()) || plan.rows_before > 0 || !isReady()) return;
  }
  await runLoad();
}

function choose(changes) {
  stopNaming();
  Object.assign(choices, changes);
  load.reset();
  checkAgain();
}

function checkAgain() {
  if (files.reduce((sum, file) => sum + file.size, 0) <= MOST_BYTES_TO_RECHECK) return runCheck();
  isStale = true;
  check.reset();
}

function reread(reading) {
  if (reading.sheet === choices.reading.sheet) return choose({ reading });
  // Another sheet is another table, to which nothing that was chosen for this one applies.
  plan = undefined;
  choose({ ...noTableChoices(), reading });
}

const pickSheet = (sheet) => reread(sheet === undefined ? {} : { sheet });

/** The server takes a yes for any loss, and others may have written since these losses were stated. */
async function requireSameLosses(options) {
  const { result } = await send({ dry_run: true, skip_bad_rows: true }, options);
  if (result.stops.every((stop) => plan.stops.includes(stop))) return;
  throw new ApiError({ code: 'conflict', message: 'The table changed after you agreed, so nothing was loaded.' });
}

async function runLoad() {
  const { skipBadRows, yes } = choices;
  const extra = { skip_bad_rows: skipBadRows, rejects: skipBadRows, yes, wait_for_vectors: false };
  await load.run(async (options) => {
    if (yes) await requireSameLosses(options);
    const outcome = await send(extra, options);
    await refreshCatalog({ changed: true });
    return outcome;
  });
  // The table has changed since the check, so its figures and its choices are out of date.
  if (load.error?.code === 'conflict') checkAgain();
  focusOn('.empty .primary');
}

export function view() {
  return html`<div class="page narrow">
    <header class="page-head">
      <div>
        <h1>Load a file</h1>
        <p class="muted">Nothing is stored until you have seen how it is read.</p>
      </div>
    </header>
    ${body()}
  </div>`;
}

function body() {
  if (!canWrite()) return note('Your key is read-only, so it can’t load files.');
  if (files.length === 0) return dropZone('Drop a file here', takeFiles, { multiple: true });
  if (load.value) return outcome(load.value);
  const detail = plan && `${count(plan.read, 'row')} · ${count(plan.schema.fields.length, 'field')}`;
  const mentions = [check.error, plan].flatMap((told) => told?.options ?? []);
  return html`<fieldset class="stack" ?disabled=${load.pending}>
      <section class="card padded stack">
        ${chosenFiles(files, detail, clear)} ${destination()}
        ${readingOptions(choices.reading, reread, mentions, sheets.length > 1 ? ['sheet'] : [])}
        ${switches(choices.switched, (switched) => choose({ switched }), mentions)}
      </section>
      ${plan ? planned() : columns.value ? keyPicker(columns.value.result.columns, choices.key, choose) : nothing}
    </fieldset>
    ${actions()}`;
}

function destination() {
  const exists = plan && (plan.rows_before > 0 || findTable(collection(), plan.schema.name));
  // A failed check doesn't say whether the table exists, and replacing it may be what settles the failure.
  const isUnknown = Boolean(check.error) || (!plan && Boolean(choices.mode));
  const pickMode = (mode) => choose({ mode });
  const sheetOptions = [[undefined, 'The first with cells'], ...sheets];
  return html`<div class="form-grid wide">
    ${sheets.length > 1 ? labelled('Sheet', select('Sheet', sheetOptions, choices.reading.sheet, pickSheet)) : nothing}
    ${labelled(
      'Table',
      html`<input
        placeholder="From the file’s name"
        .value=${choices.schema ?? plan?.schema.name ?? ''}
        @input=${({ target }) => typeName({ schema: target.value })}
      />`,
    )}
    ${labelled(
      'Collection',
      html`<input
        list="collections"
        .value=${choices.collection}
        @input=${({ target }) => typeName({ collection: target.value })}
      />`,
    )}
    <datalist id="collections">${collections().map((name) => html`<option value=${name}></option>`)}</datalist>
    ${isUnknown ? modePicker(undefined, true, choices.mode, pickMode) : exists ? modePicker(plan.rows_before, plan.schema.key.length > 0, choices.mode, pickMode) : nothing}
  </div>`;
}

const shown = (messages, report) => messages.map((message) => withControlNames(message, report));

function planned() {
  const { schema } = plan;
  // Once a check has answered, its plan is the truth: the server may have kept an index that was taken away.
  const pendingChoices = check.value && !check.pending ? { types: choices.types } : choices;
  return html`${check.value ? whyItStops(plan) : nothing} ${warnings(shown(plan.warnings, plan))} ${badRows(plan)}
    ${plan.changes.length > 0 ? note(shown(plan.changes, plan).join('\n')) : nothing}
    <section class="card" aria-label="First rows" aria-busy=${check.pending || isStale}>
      <header><h2>First rows</h2></header>
      ${rowsTable(schema.fields, plan.preview)}
    </section>
    <section class="card" aria-label="Fields">
      <header>
        <h2>Fields</h2>
        <p class="muted">
          ${
            schema.inferred
              ? 'A row replaces the stored row with its key. If no index is fuzzy, short texts, phones, emails and codes get one.'
              : html`This schema is declared. Change it under <a href=${link('schemas')}>Schemas</a>.`
          }
        </p>
      </header>
      ${columnsTable(plan, pendingChoices, choose, { locked: !schema.inferred })}
    </section>`;
}

const isStopped = () => plan.stops.length > 0 && !(yesSettles(plan) && choices.yes);

const isReady = () =>
  Boolean(check.value) && !check.pending && !isStopped() && (plan.rejected === 0 || choices.skipBadRows);

function actions() {
  if (load.pending) return html`<div class="card action-bar">${progress(load.progress)}</div>`;
  const set = (name) => (on) => {
    choices[name] = on;
    redraw();
  };
  const isChecked = Boolean(check.value) && !check.pending;
  const hasBadRows = isChecked && plan.rejected > 0;
  const asksYes = isChecked && yesSettles(plan);
  const ready = isReady();
  const hasFieldChoices = choices.key || choices.indexes || choices.types.size > 0;
  const verb = choices.mode === 'replace' ? 'Replace with' : 'Load';
  return html`<div class="card action-bar">
    <div class="grow">
      ${check.pending ? progress(check.progress) : readingFailure(load.error ?? check.error)}
      ${isChecked ? rowChanges(plan) : nothing}
      ${isChecked && isStopped() ? html`<p><strong>It would stop, for the reason above.</strong></p>` : nothing}
      ${asksYes ? checkbox('Discard those values', choices.yes, set('yes')) : nothing}
      ${hasBadRows ? checkbox(`Skip ${count(plan.rejected, 'bad row')}`, choices.skipBadRows, set('skipBadRows')) : nothing}
      ${ready && !hasBadRows && !load.error ? html`<span class="muted">Every row was checked, and fits.</span>` : nothing}
    </div>
    ${check.error && hasFieldChoices ? html`<button type="button" @click=${() => choose(noFieldChoices())}>Reset the fields</button>` : nothing}
    ${isStale || check.error ? html`<button type="button" @click=${runCheck}>Check again</button>` : nothing}
    <button type="button" class="primary" ?disabled=${!ready && !naming?.wasReady} @click=${pressLoad}>
      ${verb} ${isChecked || naming?.wasReady ? count(plan.read - plan.rejected, 'row') : 'rows'}
    </button>
  </div>`;
}

function outcome({ result, file }) {
  const place = { collection: collection(), table: result.schema.name };
  const nextSheet = sheets[Math.max(0, sheets.indexOf(choices.reading.sheet)) + 1];
  const facts = [
    `The table now has ${count(result.rows_after, 'row')}.`,
    result.replaced > 0 &&
      (result.schema.key.length > 0
        ? `${count(result.replaced, 'row')} took the place of one with the same key.`
        : `It already had ${count(result.replaced, 'row')} of this file, and added none twice.`),
    result.rejected > 0 && `Skipped ${count(result.rejected, 'bad row')}.`,
    !findTable(place.collection, place.table) && 'It has been deleted since.',
    result.vectors_owed > 0 && 'Search goes by spelling until its vectors are made, in the background.',
  ];
  return html`<section class="card" role="status">
      ${empty(
        'check',
        `Loaded ${count(result.stored, 'row')} into ${result.schema.name}`,
        html`<p>${facts.filter(Boolean).join(' ')}</p>
          <div class="row">
            ${
              findTable(place.collection, place.table)
                ? html`<a class="button primary" href=${link('browse', place)}>Browse it</a>
                    <a class="button" href=${link('search', place)}>Search it</a>`
                : nothing
            }
            ${file.size > 0 ? html`<button type="button" @click=${() => save('rejected.csv', file)}>Download the bad rows</button>` : nothing}
            ${nextSheet ? html`<button type="button" @click=${() => pickSheet(nextSheet)}>Load the next sheet</button>` : nothing}
            <button type="button" @click=${clear}>Load another file</button>
          </div>`,
      )}
    </section>
    ${warnings(shown(result.warnings, result))}`;
}
