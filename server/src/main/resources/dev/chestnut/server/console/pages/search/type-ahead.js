// The list of stored values under the search box. The focus stays in the box, which is its combobox.
import { call, inCollection } from '../../core/api.js';
import { html } from '../../core/html.js';
import { redraw } from '../../core/screen.js';
import { Task } from '../../core/task.js';
import { count } from '../../core/text.js';

const SHOWN = 6;

/** A failure only leaves the list closed. The search itself reports what is wrong. */
const suggestions = new Task();
/** What was typed since the list was last closed. */
let wanted;
let active;

const options = () => suggestions.value ?? [];
const idOf = (option) => `suggestion-${options().indexOf(option)}`;

export const isOpen = () => options().length > 0;
export const activeId = () => (options().includes(active) ? idOf(active) : undefined);

export function typed(text) {
  if (!text.trim()) return close();
  wanted = text;
  active = undefined;
}

/** Asks for the values that complete what was last typed. The list keeps its options until they come. */
export function suggest({ collection, table }) {
  const text = wanted;
  if (text === undefined) return;
  suggestions.run(async (settings) => {
    const request = { text, schema: table ?? undefined, limit: SHOWN };
    const { matches } = await call('POST', inCollection(collection, 'suggest'), request, settings);
    if (text !== wanted) return options();
    return matches.every((match) => match.text === text) ? [] : matches;
  });
}

export function close() {
  wanted = active = undefined;
  suggestions.reset();
}

export function closeUnlessFor(text) {
  if (wanted !== undefined && wanted !== text) close();
}

/** Takes the keys that are the open list's, so that neither the page nor the browser acts on them. */
export function press(event, choose) {
  if (event.isComposing) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const taken = isOpen() && (step || event.key === 'Escape' || (event.key === 'Enter' && activeId()));
  if (taken) {
    event.preventDefault();
    event.stopPropagation();
  }
  if (taken && step) {
    // Past either end is the text as it was typed.
    const stops = [undefined, ...options()];
    active = stops.at((Math.max(stops.indexOf(active), 0) + step) % stops.length);
    redraw();
  } else if (taken && event.key === 'Enter') {
    pick(active, choose);
  } else if (step || ['Enter', 'Escape'].includes(event.key)) {
    close();
  }
}

function pick(option, choose) {
  close();
  choose(option.text);
}

export function list(choose) {
  const item = (option) =>
    html`<li id=${idOf(option)} role="option" aria-selected=${option === active} @click=${() => pick(option, choose)}>
      <bdi class="clip">${option.parts.map(({ text, marked }) => (marked ? html`<mark>${text}</mark>` : text))}</bdi>
      <small class="muted clip">${option.schema_name} · ${option.index_name} · ${count(option.row_count, 'row')}</small>
    </li>`;
  return html`<ul
    id="suggestions"
    class="suggestions"
    role="listbox"
    aria-label="Suggestions"
    ?hidden=${!isOpen()}
    @mousedown=${(event) => event.preventDefault()}
  >
    ${options().map(item)}
  </ul>`;
}
