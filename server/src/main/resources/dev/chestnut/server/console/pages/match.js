import { endpoint, follow, inCollection, upload } from '../core/api.js';
import { canWrite, catalog, currentTable, paramsOf } from '../core/catalog.js';
import { html, nothing } from '../core/html.js';
import { link, replace } from '../core/route.js';
import { redraw } from '../core/screen.js';
import { Task } from '../core/task.js';
import { count } from '../core/text.js';
import { checkbox, labelled, tablePicker } from '../parts/controls.js';
import { chosenFiles, dropZone } from '../parts/file-drop.js';
import { readingFailure, readingOptions } from '../parts/reading.js';
import { failure, progress } from '../parts/states.js';
import { guessPair, pairsEditor } from './match/pairs.js';
import { Reviews } from './review/reviews.js';
import { unkeptReview } from './review/unkept.js';

export const title = 'Match';
export const needsTable = true;
export const showsRows = true;

/** A candidate whose score would show as 0.00 is only clutter. */
const CANDIDATES = { top: 5, min_score: 0.01 };

const reviews = new Reviews('match');
const columns = new Task();
const matching = new Task();
let file;
let reading;
let table;
let pairs;
let oneToOne = false;
let pairsItself = true;

export function enter() {
  const next = currentTable() ?? catalog.tables[0];
  if (JSON.stringify(next.definition) !== JSON.stringify(table?.definition)) pairs = undefined;
  table = next;
  reviews.enter();
}

export function takeFiles([first]) {
  matching.reset();
  reviews.close();
  file = first;
  read({});
}

function read(options) {
  reading = options;
  pairs = undefined;
  columns.reset();
  columns.run(async (work) => (await follow(endpoint('columns'), upload([file], { reading }), work)).result);
}

async function run() {
  const { collection, schema } = table;
  const sent = file;
  const ofKind = (kind) =>
    pairs.filter((pair) => !pairsItself && pair.kind === kind).map(({ column, field }) => ({ column, field }));
  const request = {
    schema,
    on: ofKind('on'),
    same: ofKind('same'),
    one_to_one: oneToOne,
    reading,
    skip_bad_rows: true,
  };
  const send = (route, more, work) =>
    follow(inCollection(collection, route), upload([sent], { ...request, ...more }), work);
  const keep = async (work) => ({ review: (await send('review-match', CANDIDATES, work)).result });
  const look = async (work) => {
    const found = columns.value.columns;
    const { result, file: lines } = await send('match-file', { ...CANDIDATES, explain: true, output: 'jsonl' }, work);
    // The results are keyed by heading, unless headings are blank or repeat.
    const labels = found.map(({ name, label }) => label || name);
    const keys =
      new Set(labels).size === found.length && found.every(({ label }) => label)
        ? labels
        : found.map(({ name }) => name);
    const compared = found.map(
      ({ name, label }) =>
        [...result.on, ...request.same].find(({ column }) => column === name || column === label)?.field,
    );
    const about = { kind: 'match', name: sent.name, schema, columns: keys, compared, warnings: result.warnings };
    const quietly = { signal: new AbortController().signal, onProgress() {} };
    const download = async (output) => (await send('match-file', { output }, quietly)).file;
    return { unkept: unkeptReview(collection, await lines.text(), about, download) };
  };
  if (!(await matching.run(canWrite() ? keep : look))) return;
  if (matching.value.review) file = undefined;
  reviews.open(collection, matching.value);
}

export const view = () => reviews.deskView() ?? start();

function start() {
  return html`<div class="page narrow">
    <header class="page-head">
      <div>
        <h1>Match a file</h1>
        <p class="muted">
          Find the stored row for each row of a file, then settle the doubtful ones. No rows are stored.
        </p>
      </div>
    </header>
    ${file ? setup() : dropZone('Drop the file to match', takeFiles)} ${reviews.listView()}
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
        ${readingOptions(reading, read, columns.error?.options ?? [])}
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
    ${checkbox('Pair columns with fields by their names and contents', pairsItself, (checked) => {
      pairsItself = checked;
      redraw();
    })}
    ${
      pairsItself
        ? nothing
        : html`<p class="muted">Put first the column that names a row. Each further column is weighed as evidence.</p>
            ${pairsEditor(found, table, pairs, setPairs)}`
    }
    ${checkbox('One to one: give each stored row to one row of the file at most', oneToOne, (checked) => {
      oneToOne = checked;
    })}
  </section>`;
}

function actions({ rows }) {
  if (matching.pending) {
    return html`<div class="card action-bar">
      ${progress(matching.progress)}<button type="button" @click=${() => matching.reset()}>Cancel</button>
    </div>`;
  }
  return html`<div class="card action-bar">
    <div class="grow">
      ${matching.error ? failure(matching.error) : html`<span class="muted">Against ${count(table.rows, 'stored row')}.</span>`}
    </div>
    <button type="button" class="primary" ?disabled=${rows === 0} @click=${run}>Match ${count(rows, 'row')}</button>
  </div>`;
}
