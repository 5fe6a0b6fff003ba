import { html, nothing } from '../../core/html.js';
import { focusOn, redraw } from '../../core/screen.js';
import { count, number } from '../../core/text.js';
import { labelled, submits } from '../../parts/controls.js';
import { closeDialog, openDialog } from '../../parts/dialog.js';

const VERDICTS = ['matched', 'ambiguous', 'none'];

const total = ({ verdicts }) => verdicts.matched + verdicts.ambiguous + verdicts.none;

/** The bins from `from` up to `to` stand out. Heights go by square roots, or the sure rows would hide the doubts. */
export function histogram(bins, from, to = from) {
  const tallest = Math.max(1, ...bins.map(total));
  const edge = (place) => (place / bins.length).toFixed(2);
  const label = (bin, place) => `${edge(place)} to ${edge(place + 1)}: ${number(total(bin))}`;
  const column = (bin, place) =>
    html`<div class=${place >= from && place <= to ? 'marked' : ''} title=${label(bin, place)}>
      <span .style=${`height: ${100 * Math.sqrt(total(bin) / tallest)}%`}>
        ${VERDICTS.map((verdict) => (bin.verdicts[verdict] > 0 ? html`<i class=${verdict} .style=${`flex: ${bin.verdicts[verdict]}`}></i>` : nothing))}
      </span>
    </div>`;
  const summary = bins.flatMap((bin, place) => (total(bin) > 0 ? [label(bin, place)] : [])).join('; ');
  return html`<div>
    <div class="histogram" role="img" aria-label="Scores. ${summary}">${bins.map(column)}</div>
    <div class="axis muted"><small>0</small><small>score</small><small>1</small></div>
  </div>`;
}

export function openAcceptance(desk) {
  const bins = () => desk.review.histogram;
  let from = Math.max(
    bins().findLastIndex((bin) => bin.acceptable > 0),
    bins().length / 2,
  );
  const least = () => from / bins().length;
  const taken = () =>
    bins()
      .slice(from)
      .reduce((sum, bin) => sum + bin.acceptable, 0);
  const slide = ({ target }) => {
    from = Number(target.value);
    redraw();
  };
  const accept = () => {
    if (taken() === 0) return;
    closeDialog();
    desk.act(() => desk.accept(least()));
  };
  const onKey = (event) => {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    accept();
  };
  openDialog(
    'Accept all above a score',
    () =>
      html`<form class="stack" @submit=${submits(accept)}>
        ${histogram(bins(), from, bins().length)}
        ${labelled(
          `A score of ${least().toFixed(2)} or more`,
          html`<input
            id="least"
            type="range"
            min="0"
            max=${bins().length}
            .value=${String(from)}
            aria-valuetext=${least().toFixed(2)}
            @input=${slide}
            @keydown=${onKey}
          />`,
        )}
        <p class="muted">
          Each becomes a decision, and one undo takes them all back. Ties, and what has been answered or reopened, stay
          as they are.
        </p>
        <div class="row end">
          <button type="button" @click=${closeDialog}>Cancel</button>
          <button class="primary" ?disabled=${taken() === 0}>
            Accept ${count(taken(), desk.ofGroups ? 'group' : 'row')}
          </button>
        </div>
      </form>`,
  );
  focusOn('#least');
}
