import { html, nothing } from '../../core/html.js';
import { afterDraw } from '../../core/screen.js';
import { number } from '../../core/text.js';
import { leading } from '../../core/verdicts.js';
import { record, value } from '../../parts/cells.js';
import { icon } from '../../parts/icons.js';
import { empty, note, scoreMeter, verdictBadge } from '../../parts/states.js';

/** How many rows the side list draws, around the current one. */
const LISTED = 100;

const ADVICE = {
  tie: 'Several stored rows fit about as well. Pick the one that is meant.',
  unsure: 'The first row is plausible, but may be a different thing. Pick it only if it is the same.',
};

/** Makes a change, and keeps the keyboard on the candidates. */
export function change(action) {
  action?.();
  afterDraw(() => {
    document.querySelector('#candidates')?.focus({ preventScroll: true });
    const list = document.querySelector('.queue ol');
    const current = list?.querySelector('[aria-current]');
    if (current) list.scrollTop = current.offsetTop - list.clientHeight / 2;
    document.querySelector('#candidates [aria-selected=true]')?.scrollIntoView({ block: 'nearest' });
  });
}

function onKey(review, event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const { candidates } = review.current;
  const digit = /^[1-9]$/.test(event.key) && Number(event.key) <= candidates.length;
  const action = digit
    ? () => review.pick(Number(event.key) - 1)
    : {
        arrowdown: () => review.highlight(1),
        arrowup: () => review.highlight(-1),
        arrowright: () => review.show(review.group, review.place + 1),
        arrowleft: () => review.show(review.group, review.place - 1),
        enter: () => review.pick(review.highlighted),
        n: () => review.pick(candidates.length),
        u: () => review.undo(),
      }[event.key.toLowerCase()];
  if (action) {
    event.preventDefault();
    change(action);
  }
}

export function reviewView(review) {
  const { doubtful, matched } = review.groups;
  const total = (verdict) => review.rows.filter((row) => review.verdict(row) === verdict).length;
  const decided = doubtful.filter((row) => review.isDecided(row)).length;
  const stat = (verdict) => html`<div class="card stat"><b>${number(total(verdict))}</b>${verdictBadge(verdict)}</div>`;
  const tab = (group, label, rows) =>
    html`<button type="button" aria-pressed=${review.group === group} @click=${() => change(() => review.show(group))}>
      ${label} <small>${number(rows.length)}</small>
    </button>`;
  return html`<div class="stats" role="status">
      ${['matched', 'ambiguous', 'none'].map(stat)}
      <div class="card stat">
        <b>${number(decided)} of ${number(doubtful.length)}</b><span class="muted">reviewed</span>
      </div>
    </div>
    ${decided > 0 && decided === doubtful.length ? note('Every doubtful row is reviewed. Download the result to keep it.') : nothing}
    <div class="review">
      <div class="card queue">
        <div class="tabs">${tab('doubtful', 'To review', doubtful)}${tab('matched', 'Matched', matched)}</div>
        ${queue(review)}
      </div>
      <div class="card">${review.current ? decision(review) : empty('check', 'No rows here')}</div>
    </div>`;
}

function queue(review) {
  const from = Math.max(0, Math.min(review.place - LISTED / 2, review.listed.length - LISTED));
  const item = (row, offset) =>
    html`<li aria-current=${row === review.current ? 'true' : nothing}>
      <button type="button" tabindex="-1" @click=${() => change(() => review.show(review.group, from + offset))}>
        <i class="dot ${review.verdict(row)}"></i><bdi class="clip grow">${value(review.text(row))}</bdi>
        ${review.isDecided(row) ? icon('check') : nothing}
      </button>
    </li>`;
  return html`<ol>
    ${review.listed.slice(from, from + LISTED).map(item)}
  </ol>`;
}

function decision(review) {
  const row = review.current;
  const reason = review.reason(row);
  const firstWeak = leading(row, row.candidates);
  const option = (place, key, chosen, body) =>
    html`<li
      id="candidate-${place}"
      role="option"
      aria-selected=${review.highlighted === place}
      @click=${() => change(() => review.pick(place))}
    >
      <kbd>${key}</kbd>${body}${chosen ? html`<span class="chosen" title="Chosen">${icon('check')}</span>` : nothing}
    </li>`;
  const candidate = (match, place) => {
    const [stored] = match.rows;
    const entries = review.table.definition.fields
      .filter(({ name }) => stored[name] != null && stored[name] !== match.text)
      .map(({ name }) => [name, stored[name], review.text(row, name)]);
    return option(
      place,
      place < 9 ? place + 1 : '↓',
      review.answer(row) === match,
      html`<div class="grow">
          <strong><bdi>${value(match.text, review.text(row))}</bdi></strong
          >${record(entries, 'inline')}
        </div>
        ${scoreMeter(match.score, place < firstWeak ? row.verdict : 'weak')}`,
    );
  };
  const refusal = html`<span class="grow"
    >${row.candidates.length > 0 ? 'None of these' : 'No match: nothing stored resembles it'}</span
  >`;
  const step = (label, by) =>
    html`<button
      type="button"
      class="small"
      ?disabled=${!review.listed[review.place + by]}
      @click=${() => change(() => review.show(review.group, review.place + by))}
    >
      ${label}
    </button>`;
  return html`<header class="asked">
      <div class="row">
        <span class="muted grow">Row ${number(row.number)} of your file</span
        >${verdictBadge(review.verdict(row), reason)}
      </div>
      <h2 id="asked"><bdi>${value(review.text(row))}</bdi></h2>
      ${record(
        review.inputKeys.map((key) => [key, row.input[key]]),
        'inline',
      )}
      ${reason ? html`<p class="muted">${ADVICE[reason]}</p>` : nothing}
    </header>
    <ul
      id="candidates"
      role="listbox"
      tabindex="0"
      aria-label="Candidates for ${review.text(row)}"
      aria-activedescendant="candidate-${review.highlighted}"
      @keydown=${(event) => onKey(review, event)}
    >
      ${row.candidates.map(candidate)}
      ${option(row.candidates.length, 'N', review.isDecided(row) && !review.answer(row), refusal)}
    </ul>
    <footer class="row">
      <p class="keys grow muted">
        <span><kbd>↑</kbd><kbd>↓</kbd> move</span><span><kbd>Enter</kbd> pick</span>
        <span><kbd>←</kbd><kbd>→</kbd> rows</span><span><kbd>U</kbd> undo</span>
      </p>
      <button type="button" class="small" ?disabled=${!review.canUndo} @click=${() => change(() => review.undo())}>
        Undo
      </button>
      ${step('Previous', -1)}${step('Next', 1)}
    </footer>`;
}
