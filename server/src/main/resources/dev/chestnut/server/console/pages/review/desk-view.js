import { save } from '../../core/files.js';
import { html, nothing } from '../../core/html.js';
import { count, number } from '../../core/text.js';
import { value } from '../../parts/cells.js';
import { icon } from '../../parts/icons.js';
import { empty, failure, loading, note, verdictBadge, warnings } from '../../parts/states.js';
import { itemTitle, itemView } from './item-view.js';
import { clicks } from './keys.js';
import { histogram, openAcceptance } from './scores.js';

const MOVING_KEYS = [
  ['↑ ↓', 'compare'],
  ['← →', 'previous, next'],
  ['Q', 'other list'],
];
const ROW_KEYS = [
  ['Enter', 'pick'],
  ['F', 'find'],
];
const GROUP_KEYS = [
  ['Enter', 'confirm'],
  ['S', 'split off'],
  ['1–9', 'to that part'],
  ['N', 'all different'],
  ['F', 'join'],
];
const SHARED_KEYS = [
  ['R', 'reopen'],
  ['A', 'accept above'],
  ['U', 'undo'],
];

export function deskView(desk, leave) {
  const back = html`<button type="button" @click=${leave}>${desk.source.id ? 'All reviews' : 'Start over'}</button>`;
  if (!desk.page) {
    return html`<div class="page narrow">
      ${
        desk.error
          ? html`${failure(desk.error, () => desk.act(() => desk.read({})))}
              <div>${back}</div>`
          : loading()
      }
    </div>`;
  }
  const { review, source, ofGroups } = desk;
  const download = (format) =>
    clicks(desk, async () => {
      const name = ofGroups ? `${review.name}-duplicates` : `${review.name.replace(/\.[^.]*$/, '')}-matched`;
      save(`${name}.${format}`, await source.file(format));
    });
  const items = review.doubts + review.sure;
  const stat = (verdict) =>
    html`<div class="card stat"><b>${number(review.verdicts[verdict])}</b>${verdictBadge(verdict)}</div>`;
  return html`<div class="page">
    <header class="page-head">
      <div class="grow">
        <h1 class="clip">${review.name}</h1>
        <p class="muted">
          ${ofGroups ? `${count(items, 'group')} of duplicates` : `${count(items, 'row')} matched against ${review.schema}`}
        </p>
      </div>
      ${back}
      <button type="button" @click=${download('xlsx')}>Excel</button>
      <button type="button" class="primary" @click=${download('csv')}>${icon('download')}Download CSV</button>
    </header>
    ${source.canAnswer ? nothing : note('This key is read-only. It can look, but can’t keep a review or make decisions.')}
    ${warnings(review.warnings)} ${failure(desk.error)}
    <div class="stats" role="status">
      ${['matched', 'ambiguous', 'none'].map(stat)}
      <div class="card stat">
        <b>${number(review.reviewed)} of ${number(review.doubts)}</b><span class="muted">reviewed</span>
      </div>
    </div>
    ${review.reviewed > 0 && review.reviewed === review.doubts ? note('Every doubt has been reviewed.') : nothing}
    <div class="review">
      <div class="stack">${scores(desk)}${queue(desk)}</div>
      <div class="card">
        ${desk.current ? itemView(desk) : empty('check', items === 0 && ofGroups ? 'No duplicates were found' : 'Nothing here')}
        ${footer(desk)}
      </div>
    </div>
  </div>`;
}

function scores(desk) {
  const bins = desk.review.histogram;
  const bin = Math.min(bins.length - 1, Math.floor(desk.current?.score * bins.length));
  return html`<div class="card padded stack tight scores">
    ${histogram(bins, bin)}
    ${desk.source.canAnswer ? html`<button type="button" class="small" @click=${() => openAcceptance(desk)}>Accept all above a score</button>` : nothing}
  </div>`;
}

function queue(desk) {
  const { review, page } = desk;
  const tab = (name, label, size) =>
    html`<button
      type="button"
      aria-pressed=${page.queue === name}
      @click=${clicks(desk, () => desk.read({ queue: name }))}
    >
      ${label} <small>${number(size)}</small>
    </button>`;
  const line = (item, place) =>
    html`<li aria-current=${item === desk.current ? 'true' : nothing}>
      <button type="button" tabindex="-1" @click=${clicks(desk, () => desk.show(page.offset + place))}>
        <i class="dot ${item.verdict}"></i><bdi class="clip grow">${value(itemTitle(desk, item))}</bdi>
        ${item.reviewed ? icon('check') : nothing}
      </button>
    </li>`;
  const more = (label, place) =>
    place >= 0 && place < desk.size
      ? html`<li>
          <button type="button" class="muted" @click=${clicks(desk, () => desk.show(place))}>${label}</button>
        </li>`
      : nothing;
  return html`<div class="card queue">
    <div class="tabs">${tab('doubts', 'To review', review.doubts)}${tab('matched', 'Matched', review.sure)}</div>
    <ol>
      ${more('Earlier…', page.offset - 1)}${page.items.map(line)}${more('More…', page.offset + page.items.length)}
    </ol>
  </div>`;
}

function footer(desk) {
  const { canAnswer } = desk.source;
  const { place } = desk.page;
  const keys = [...MOVING_KEYS, ...(canAnswer ? [...(desk.ofGroups ? GROUP_KEYS : ROW_KEYS), ...SHARED_KEYS] : [])];
  const step = (label, by) =>
    html`<button
      type="button"
      class="small"
      ?disabled=${place + by < 0 || place + by >= desk.size}
      @click=${() => desk.act(() => desk.show(desk.page.place + by))}
    >
      ${label}
    </button>`;
  return html`<footer class="stack tight">
    <div class="row">
      <span class="muted grow position">${desk.current ? `${number(place + 1)} of ${number(desk.size)}` : ''}</span>
      ${canAnswer ? html`<button type="button" class="small" ?disabled=${!desk.review.last} @click=${clicks(desk, () => desk.undo())}>Undo</button>` : nothing}
      ${step('Previous', -1)}${step('Next', 1)}
    </div>
    <p class="keys muted">${keys.map(([key, does]) => html`<span><kbd>${key}</kbd> ${does}</span>`)}</p>
  </footer>`;
}
