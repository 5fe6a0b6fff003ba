import { html, nothing } from '../../core/html.js';
import { value } from '../../parts/cells.js';

const WORD = /([\p{L}\p{N}\p{M}]+)/u;
/** Evidence of this many bits fills its half of the chart. */
const FULL_BITS = 6;

/** The value, with each word marked that the other lacks. Case, punctuation and a blank are no difference, but a sign is. */
function differences(own, other) {
  if (own == null || own === '' || other == null || other === '') return value(own);
  const isFigure = (text) => /^[-+]?[\d.]+$/.test(text);
  if (isFigure(own) && isFigure(other)) {
    const plain = (figure) => String(figure).replace(/^\+|\.0*$|(?<=\.\d*[1-9])0+$/g, '');
    return plain(own) === plain(other) ? String(own) : html`<mark>${String(own)}</mark>`;
  }
  const shared = new Set(String(other).toLowerCase().split(WORD));
  return String(own)
    .split(WORD)
    .map((part, place) => (place % 2 === 1 && !shared.has(part.toLowerCase()) ? html`<mark>${part}</mark>` : part));
}

function chart(evidence) {
  if (!evidence) return nothing;
  const weight = Number(evidence.weight);
  const words = [...new Set([evidence.agreement, evidence.conflict])].filter(Boolean);
  const width = 50 * Math.min(1, Math.abs(weight) / FULL_BITS);
  return html`<div class="evidence" title="In bits: +1 doubles the odds, and −1 halves them">
    <span class="scale"><i class=${weight < 0 ? 'against' : 'for'} .style=${`width: ${width}%`}></i></span>
    <b>${weight < 0 ? '−' : '+'}${Math.abs(weight).toFixed(1)}</b>
    <small class=${evidence.conflict ? 'conflict' : 'muted'}>${words.join(', but ')}</small>
  </div>`;
}

/** Two rows side by side. Each of `lines` is `[field, left, right, unmarked]`, where a left that is undefined was not compared. */
export function comparison([leftTitle, rightTitle], lines, evidence) {
  const about = (field) => evidence.find((each) => each.field === field);
  const last = (field) => (evidence.length > 0 ? html`<td>${chart(about(field))}</td>` : nothing);
  const line = ([field, left, right, unmarked]) =>
    html`<tr>
      <th>${field}</th>
      <td><bdi>${left === undefined ? nothing : differences(left, unmarked ? null : right)}</bdi></td>
      <td><bdi>${differences(right, unmarked ? null : left)}</bdi></td>
      ${last(field)}
    </tr>`;
  return html`<table class="comparison">
    <thead>
      <tr>
        <th>Field</th>
        <th>${leftTitle}</th>
        <th>${rightTitle}</th>
        ${evidence.length > 0 ? html`<th>Evidence</th>` : nothing}
      </tr>
    </thead>
    <tbody>
      ${lines.map(line)}
      ${
        about(null)
          ? html`<tr>
              <th colspan="3">The rows as wholes</th>
              ${last(null)}
            </tr>`
          : nothing
      }
    </tbody>
  </table>`;
}
