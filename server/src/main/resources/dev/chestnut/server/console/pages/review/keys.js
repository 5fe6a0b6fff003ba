import { openAcceptance } from './scores.js';
import { openFinder } from './finder.js';

function movement(desk, key) {
  const { place, queue } = desk.page;
  return {
    arrowdown: () => desk.current && desk.highlight(1),
    arrowup: () => desk.current && desk.highlight(-1),
    arrowright: () => desk.show(place + 1),
    arrowleft: () => desk.show(place - 1),
    q: () => desk.read({ queue: queue === 'doubts' ? 'matched' : 'doubts' }),
  }[key];
}

function answer(desk, key) {
  if (key === 'u') return () => desk.undo();
  if (!desk.current) return undefined;
  if (/^[1-9]$/.test(key)) {
    const place = Number(key) - 1;
    if (desk.ofGroups) return () => (desk.parts[desk.highlighted] = place);
    return () => place < desk.current.rows.length && desk.pick(place);
  }
  return {
    enter: () => desk.confirm(),
    n: () => desk.settle({ none: true }),
    r: () => desk.reopen(),
    s: () => desk.ofGroups && desk.toggle(desk.highlighted),
  }[key];
}

/** The keys work wherever the focus is, unless a control there has a use for them. */
export function onKey(desk, event) {
  const key = event.key?.toLowerCase();
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog[open]')) return;
  if (event.target.closest(key === 'enter' ? 'a, button, summary, input, select' : 'input, select, textarea')) return;
  // A key that is held down must not settle row after row.
  const mayAnswer = desk.source.canAnswer && !event.repeat;
  const action = () => movement(desk, key) ?? (mayAnswer ? answer(desk, key) : undefined);
  const dialog = mayAnswer && desk.current && { f: openFinder, a: openAcceptance }[key];
  if (!dialog && !action()) return;
  event.preventDefault();
  // A dialog opens at once, or the letters meant for it would be taken as answers.
  if (dialog) dialog(desk);
  else desk.act(() => action()?.());
}

/** A click's handler. The second half of a double click would land on the next row. */
export const clicks = (desk, action) => (event) => {
  event.stopPropagation();
  if (event.detail < 2) desk.act(action);
};
