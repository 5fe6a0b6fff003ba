import { save } from '../../core/files.js';
import { html, nothing } from '../../core/html.js';
import { count, number } from '../../core/text.js';
import { icon } from '../../parts/icons.js';
import { withControlNames } from '../../parts/reading.js';

/** The first rows that a check found bad, and the file `rejects` that has them all. */
export function badRows({ rejected, first_rejected, options, rejects }) {
  if (rejected === 0) return nothing;
  const more = rejected - first_rejected.length;
  const lines = [
    `${count(rejected, 'row')} can’t be stored.`,
    ...first_rejected.map(({ position, reason }) => `Line ${number(position)}: ${reason}`),
    ...(more > 0 ? [`And ${number(more)} more.`] : []),
  ];
  return html`<div class="notice bad wraps" role="alert">
    ${icon('warning')}
    <p tabindex="0">${withControlNames(lines.join('\n'), { options })}</p>
    <button type="button" @click=${() => save('rejected.csv', rejects)}>Download the bad rows</button>
  </div>`;
}
