import { html, nothing } from '../core/html.js';
import { afterDraw } from '../core/screen.js';
import { Task } from '../core/task.js';
import { iconButton } from './controls.js';
import { failure } from './states.js';

let shown;

/** While `hasEdits()`, only its own buttons close it, so that a stray click or Escape discards nothing. */
export function openDialog(title, body, { wide = false, hasEdits = () => false } = {}) {
  shown = { title, body, wide, hasEdits };
  afterDraw(() => document.querySelector('#dialog').showModal());
}

export function closeDialog() {
  document.querySelector('#dialog')?.close();
}

/** Asks before an action that can't be undone. An action that fails may reword the question, to have it asked again. */
export function confirmThen(question, action) {
  const task = new Task();
  // The second half of a double click must not answer a question that the first half has changed.
  const confirm = async (event) => event.detail < 2 && (await task.run(action)) && closeDialog();
  openDialog(
    question.title,
    () =>
      html`<p>${question.text}</p>
        ${failure(task.error)}
        <div class="row end">
          <button type="button" @click=${closeDialog}>Cancel</button>
          <button type="button" class="danger" ?disabled=${task.pending} @click=${confirm}>${question.verb}</button>
        </div>`,
  );
}

export const dialog = () =>
  html`<dialog
    id="dialog"
    class=${shown?.wide ? 'wide' : ''}
    aria-labelledby="dialog-title"
    closedby=${shown?.hasEdits() ? 'none' : 'any'}
    @cancel=${(event) => shown.hasEdits() && event.preventDefault()}
  >
    ${
      shown
        ? html`<header>
              <h2 id="dialog-title">${shown.title}</h2>
              ${iconButton('close', 'Close', closeDialog)}
            </header>
            <div class="stack">${shown.body()}</div>`
        : nothing
    }
  </dialog>`;
