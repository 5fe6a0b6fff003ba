import { html, nothing } from '../core/html.js';
import { number, score, size } from '../core/text.js';
import { icon } from './icons.js';

const STEPS = {
  uploading: 'Sending the file',
  checking: 'Checking rows',
  storing: 'Storing rows',
  backfilling: 'Filling indexes',
  spelling: 'Indexing spellings',
  embedding: 'Making vectors',
  reading: 'Reading rows',
  learning: 'Learning from the rows',
  matching: 'Matching rows',
  writing: 'Writing the results',
  downloading: 'Reading rows',
};

const VERDICTS = { matched: 'Matched', ambiguous: 'Ambiguous', none: 'No match' };

export const loading = (text = 'Loading') => html`<p class="loading" role="status"><i class="spinner"></i>${text}…</p>`;

export const empty = (iconName, heading, body) =>
  html`<div class="empty">
    <span class="emblem">${icon(iconName)}</span>
    <h2>${heading}</h2>
    ${body}
  </div>`;

export function failure(error, retry) {
  if (!error) return nothing;
  return html`<div class="notice bad" role="alert">
    ${icon('warning')}
    <p>${error.message}</p>
    ${retry ? html`<button type="button" @click=${() => retry()}>Try again</button>` : nothing}
  </div>`;
}

export const warnings = (texts = []) =>
  texts.length > 0
    ? html`<div class="notice warn">
        ${icon('warning')}
        <p>${texts.join('\n')}</p>
      </div>`
    : nothing;

export const note = (text) =>
  html`<div class="notice">
    ${icon('info')}
    <p>${text}</p>
  </div>`;

export function progress({ step, done, total } = {}) {
  const amount = step === 'uploading' ? size : number;
  const label = STEPS[step] ?? 'Working';
  const known = total > 0;
  // How much was checked is counted in bytes or in rows, by the kind of file.
  const figure = step === 'checking' ? `${Math.floor((100 * done) / total)}%` : `${amount(done)} of ${amount(total)}`;
  return html`<div class="progress" role="status">
    <span>${label}…</span><span class="muted">${known ? figure : ''}</span>
    <progress aria-label=${label} max=${known ? total : nothing} value=${known ? done : nothing}></progress>
  </div>`;
}

export const verdictBadge = (verdict, reason) =>
  html`<span class="badge ${verdict}">${VERDICTS[verdict]}${reason ? `: ${reason}` : ''}</span>`;

export const bar = (share) => html`<span class="bar"><i .style=${`width: ${Math.max(2, 100 * share)}%`}></i></span>`;

/** The tone is the verdict that stands for this score, or "weak" for a score that the verdict passes over. */
export const scoreMeter = (value, tone = '') =>
  html`<span class="score ${tone}" title="Score, from 0 to 1">${bar(value)}<b>${score(value)}</b></span>`;
