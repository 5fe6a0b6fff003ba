import { follow, inCollection, upload } from '../core/api.js';
import { canWrite, collections, currentCollection, findTable, refreshCatalog } from '../core/catalog.js';
import { save } from '../core/files.js';
import { html, nothing } from '../core/html.js';
import { go, link } from '../core/route.js';
import { focusOn, redraw } from '../core/screen.js';
import { Task } from '../core/task.js';
import { count, number } from '../core/text.js';
import { rowsTable } from '../parts/cells.js';
import { checkbox, labelled, select } from '../parts/controls.js';
import { chosenFiles, dropZone } from '../parts/file-drop.js';
import { readingFailure, readingOptions, withControlNames } from '../parts/reading.js';
import { empty, failure, note, progress, warnings } from '../parts/states.js';
import { columnsTable } from './load/columns.js';

export const title = 'Load';

/** Each check sends the whole file, so a larger one is checked again only on request. */
const MOST_BYTES_TO_RECHECK = 20_000_000;

const check = new Task();
const load = new Task();
let files = [];
let choices;
/** The last check that passed. It stays when a choice fails, so that the choice can be taken back. */
let plan;
let isStale = false;

addEventListener('beforeunload', (event) => load.pending && event.preventDefault());

export function takeFiles(dropped) {
  if (!load.pending && canWrite()) {
    clear();
    files = dropped;
    choices = { collection: currentCollection(), types: new Map(), reading: {}, replace: false, skipBadRows: false };
    runCheck();
  }
  go(link('load'));
}

function clear() {
  files = [];
  plan = undefined;
  [check, load].forEach((task) => task.reset());
}

function send(extra, options) {
  const { collection, schema, key, indexes, types, reading, replace } = choices;
  const request = { schema, key, indexes, types: Object.fromEntries(types), reading, replace, ...extra };
  return follow(inCollection(collection, 'load'), upload(files, request), options);
}

async function runCheck() {
  isStale = false;
  await check.run(async (options) => {
    const { result } = await send({ dry_run: true, skip_bad_rows: true }, options);
    if (!options.signal.aborted) plan = result;
    return result;
  });
}

function choose(changes) {
  Object.assign(choices, changes);
  load.reset();
  if (files.reduce((sum, file) => sum + file.size, 0) <= MOST_BYTES_TO_RECHECK) return runCheck();
  isStale = true;
  check.reset();
}

/** The fields may be others when the file is read another way, so choices about them are dropped. */
const reread = (reading) => choose({ reading, types: new Map(), key: undefined, indexes: undefined });

async function runLoad() {
  const extra = { skip_bad_rows: choices.skipBadRows, rejects: choices.skipBadRows, wait_for_vectors: false };
  await load.run(async (options) => {
    const outcome = await send(extra, options);
    await refreshCatalog({ changed: true });
    return outcome;
  });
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
  return html`<fieldset class="stack" ?disabled=${load.pending}>
      <section class="card padded stack">
        ${chosenFiles(files, detail, clear)} ${destination()}
        ${readingOptions(choices.reading, reread, [check.error?.message, ...(plan?.warnings ?? [])])}
      </section>
      ${plan ? planned() : nothing}
    </fieldset>
    ${actions()}`;
}

function destination() {
  const existing = plan && findTable(choices.collection, plan.schema.name);
  const modes = existing && [
    [false, `Add to its ${count(existing.rows, 'row')}`],
    [true, `Replace its ${count(existing.rows, 'row')}`],
  ];
  return html`<div class="form-grid wide">
    ${labelled(
      'Table',
      html`<input
        placeholder="From the file’s name"
        .value=${choices.schema ?? plan?.schema.name ?? ''}
        @change=${({ target }) => choose({ schema: target.value.trim() || undefined, replace: false })}
      />`,
    )}
    ${labelled(
      'Collection',
      html`<input
        list="collections"
        .value=${choices.collection}
        @change=${({ target }) => choose({ collection: target.value.trim() || 'default', replace: false })}
      />`,
    )}
    <datalist id="collections">${collections().map((name) => html`<option value=${name}></option>`)}</datalist>
    ${
      existing
        ? labelled(
            'The table exists',
            select('The table exists', modes, choices.replace, (replace) => choose({ replace })),
          )
        : nothing
    }
  </div>`;
}

function planned() {
  const { schema } = plan;
  // Once a check has answered, its plan is the truth: the server may have kept an index that was taken away.
  const pendingChoices = check.value && !check.pending ? { types: choices.types } : choices;
  return html`${warnings(plan.warnings.map(withControlNames))} ${badRows(plan)}
    ${plan.changes.length > 0 ? note(plan.changes.join('\n')) : nothing}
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

function badRows({ rejected, first_rejected }) {
  if (rejected === 0) return nothing;
  const lines = first_rejected.slice(0, 5).map(({ position, reason }) => `Line ${number(position)}: ${reason}`);
  return failure({ message: [`${count(rejected, 'row')} can’t be stored.`, ...lines].join('\n') });
}

function actions() {
  if (load.pending) return html`<div class="card action-bar">${progress(load.progress)}</div>`;
  const skip = (skipBadRows) => {
    choices.skipBadRows = skipBadRows;
    redraw();
  };
  const isChecked = Boolean(check.value) && !check.pending;
  const hasBadRows = isChecked && plan.rejected > 0;
  const ready = isChecked && (!hasBadRows || choices.skipBadRows);
  const verb = choices.replace ? 'Replace with' : 'Load';
  return html`<div class="card action-bar">
    <div class="grow">
      ${check.pending ? progress(check.progress) : readingFailure(load.error ?? check.error)}
      ${hasBadRows ? checkbox(`Skip ${count(plan.rejected, 'bad row')}`, choices.skipBadRows, skip) : nothing}
      ${isChecked && !hasBadRows && !load.error ? html`<span class="muted">Every row was checked, and fits.</span>` : nothing}
    </div>
    ${isStale || check.error ? html`<button type="button" @click=${runCheck}>Check again</button>` : nothing}
    <button type="button" class="primary" ?disabled=${!ready} @click=${runLoad}>
      ${verb} ${isChecked ? count(plan.read - plan.rejected, 'row') : 'rows'}
    </button>
  </div>`;
}

function outcome({ result, file }) {
  const place = { collection: choices.collection, table: result.schema.name };
  const facts = [
    `The table now has ${count(result.rows_after, 'row')}.`,
    result.replaced > 0 && `${count(result.replaced, 'row')} took the place of one with the same key or text.`,
    result.rejected > 0 && `Skipped ${count(result.rejected, 'bad row')}.`,
    result.vectors_owed > 0 && 'Search goes by spelling until its vectors are made, in the background.',
  ];
  return html`<section class="card" role="status">
      ${empty(
        'check',
        `Loaded ${count(result.stored, 'row')} into ${result.schema.name}`,
        html`<p>${facts.filter(Boolean).join(' ')}</p>
          <div class="row">
            <a class="button primary" href=${link('browse', place)}>Browse it</a>
            <a class="button" href=${link('search', place)}>Search it</a>
            ${file.size > 0 ? html`<button type="button" @click=${() => save('rejected.csv', file)}>Download the bad rows</button>` : nothing}
            <button type="button" @click=${clear}>Load another file</button>
          </div>`,
      )}
    </section>
    ${warnings(result.warnings.map(withControlNames))}`;
}
