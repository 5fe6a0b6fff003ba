import { render } from './html.js';

let draw;
let scheduled = false;
const waiting = [];

export function mount(element, view) {
  draw = () => render(view(), element);
  redraw();
}

/** Draws the whole console from its state, once for any number of calls in a row. */
export function redraw() {
  if (scheduled) return;
  scheduled = true;
  queueMicrotask(() => {
    scheduled = false;
    draw();
    waiting.splice(0).forEach((action) => action());
  });
}

export function afterDraw(action) {
  waiting.push(action);
  redraw();
}

export function focusOn(selector) {
  afterDraw(() => document.querySelector(selector)?.focus());
}
