import { endpoint, follow, inCollection, upload } from '../core/api.js';
import { catalog, currentTable, paramsOf } from '../core/catalog.js';
import { save } from '../core/files.js';
import { html, nothing } from '../core/html.js';
import { askBeforeLeaving } from '../core/key.js';
import { link, replace } from '../core/route.js';
import { redraw } from '../core/screen.js';
import { Task } from '../core/task.js';
import { count, number } from '../core/text.js';
import { labelled, tablePicker } from '../parts/controls.js';
import { confirmThen } from '../parts/dialog.js';
import { chosenFiles, dropZone } from '../parts/file-drop.js';
import { icon } from '../parts/icons.js';
import { readingFailure, readingOptions } from '../parts/reading.js';
import { failure, note, progress, warnings } from '../parts/states.js';
import { guessPair, pairsEditor } from './match/pairs.js';
import { change, reviewView } from './match/review-view.js';
import { Review } from './match/review.js';

export const title = 'Match';
export const needsTable = true;

const CANDIDATES = 5;
/** A review holds every row with its candidates in the browser's memory. */
const MOST_ROWS_TO_REVIEW = 20_000;

const columns = new Task();
const matching = new Task();
let file;
let reading;
let table;
let pairs;

const hasUnsavedPicks = () => matching.value?.review?.hasUnsavedPicks;

askBeforeLeaving(hasUnsavedPicks);

export function enter() {
  const next = currentTable() ?? catalog.tables[0];
  if (JSON.stringify(next.definition) !== JSON.stringify(table?.definition)) pairs = undefined;
  table = next;
  if (matching.value?.review && !document.querySelector('#candidates')) change();
}

function afterLeavingReview(action) {
  const leave = () => {
    matching.reset();
    action?.();
  };
  const question = { title: 'Discard your picks?', text: 'They are in no downloaded file yet.', verb: 'Discard' };
  if (hasUnsavedPicks()) confirmThen(question, leave);
  else leave();
}

export function takeFiles([first]) {
  afterLeavingReview(() => {
    file = first;
    read({});
  });
}

function read(options) {
  reading = options;
  pairs = undefined;
  columns.reset();
  columns.run(async (work) => (await follow(endpoint('columns'), upload([file], { reading }), work)).result);
}

async function run() {
  const chosen = { table, pairs, columns: columns.value.columns };
  const reviews = columns.value.rows <= MOST_ROWS_TO_REVIEW;
  const ofKind = (kind) => pairs.filter((pair) => pair.kind === kind).map(({ column, field }) => ({ column, field }));
  const request = { schema: table.schema, on: ofKind('on'), same: ofKind('same'), reading };
  const body = upload([file], reviews ? { ...request, top: CANDIDATES, output: 'jsonl' } : request);
  await matching.run(async (work) => {
    const { result, file: output } = await follow(inCollection(table.collection, 'match-file'), body, work);
    if (!reviews) {
      save(resultName('csv'), output);
      return { summary: result };
    }
    const lines = (await output.text()).split('\n').filter(Boolean);
    return { summary: result, review: new Review({ ...chosen, lines }) };
  });
  change();
}

const resultName = (ending) => `${file.name.replace(/\.[^.]*$/, '')}-matched.${ending}`;

export function view() {
  if (matching.value?.review) return reviewing(matching.value);
  return html`<div class="page narrow">
    <header class="page-head">
      <div>
        <h1>Match a file</h1>
        <p class="muted">
          Find the stored row for each row of a file, then settle the doubtful ones. Nothing is stored.
        </p>
      </div>
    </header>
    ${file ? setup() : dropZone('Drop the file to match', takeFiles)}
  </div>`;
}

function setup() {
  const found = columns.value;
  const clear = () => {
    file = undefined;
    [columns, matching].forEach((task) => task.reset());
  };
  return html`<fieldset class="stack" ?disabled=${matching.pending}>
      <section class="card padded stack">
        ${chosenFiles([file], found && count(found.rows, 'row'), clear)}
        ${columns.pending ? progress(columns.progress) : readingFailure(columns.error)}
        ${readingOptions(reading, read, [columns.error?.message])}
      </section>
      ${found ? comparison(found) : nothing}
    </fieldset>
    ${found ? actions(found) : nothing}`;
}

function comparison(found) {
  pairs ??= [guessPair(found.columns, table)];
  const setPairs = (next) => {
    pairs = next;
    redraw();
  };
  return html`<section class="card padded stack">
    <div class="form-grid wide">
      ${labelled(
        'Match against',
        tablePicker('Match against', paramsOf(table), (place) => replace(link('match', place))),
      )}
    </div>
    <p class="muted">Put first the column that names a row. Add only columns that a true match should agree on.</p>
    ${pairsEditor(found, table, pairs, setPairs)}
  </section>`;
}

const reasons = ({ ambiguous, unsure }) =>
  ambiguous > 0 ? ` (${number(ambiguous - unsure)} tied, ${number(unsure)} unsure)` : '';

function actions({ rows }) {
  if (matching.pending) {
    return html`<div class="card action-bar">
      ${progress(matching.progress)}<button type="button" @click=${() => matching.reset()}>Cancel</button>
    </div>`;
  }
  const summary = matching.value?.summary;
  const tooMany = `A file of over ${number(MOST_ROWS_TO_REVIEW)} rows is matched and downloaded without a review.`;
  return html`${rows > MOST_ROWS_TO_REVIEW ? note(tooMany) : nothing}
    ${summary ? note(`${number(summary.matched)} matched, ${number(summary.ambiguous)} ambiguous${reasons(summary)}, ${number(summary.unmatched)} unmatched.`) : nothing}
    ${warnings(summary?.warnings)}
    <div class="card action-bar">
      <div class="grow">
        ${matching.error ? failure(matching.error) : html`<span class="muted">Against ${count(table.rows, 'stored row')}.</span>`}
      </div>
      <button type="button" class="primary" ?disabled=${rows === 0} @click=${run}>Match ${count(rows, 'row')}</button>
    </div>`;
}

function reviewing({ review, summary }) {
  const download = (ending, content) => {
    save(resultName(ending), content);
    review.hasUnsavedPicks = false;
  };
  return html`<div class="page">
    <header class="page-head">
      <div class="grow">
        <h1 class="clip">${file.name}</h1>
        <p class="muted">${count(review.rows.length, 'row')} matched against ${review.table.schema}</p>
      </div>
      <button type="button" @click=${() => afterLeavingReview()}>Start over</button>
      <button type="button" @click=${() => download('jsonl', review.jsonLines())}>JSON Lines</button>
      <button type="button" class="primary" @click=${() => download('csv', review.csv())}>
        ${icon('download')}Download CSV
      </button>
    </header>
    ${warnings(summary.warnings)} ${reviewView(review)}
  </div>`;
}
