import { call, endpoint } from '../../core/api.js';
import { refreshCatalog } from '../../core/catalog.js';
import { html, keyed, live } from '../../core/html.js';
import { redraw } from '../../core/screen.js';
import { Task } from '../../core/task.js';
import { submits } from '../../parts/controls.js';
import { closeDialog, openDialog } from '../../parts/dialog.js';
import { readingFailure } from '../../parts/reading.js';
import { failure, loading, warnings } from '../../parts/states.js';
import { fieldControls } from './field-controls.js';

/** The JSON is the draft. The controls beside it read and rewrite that text. */
export function edit({ name }) {
  const copy = new Task();
  const saving = new Task();
  /** What saving this text would do to stored values, once that has been shown. */
  let stated;
  let text;
  let isTouched = false;
  copy.run(async (options) => {
    const get = (route) => call('GET', endpoint(route, { schema: name }), undefined, options);
    // The etag is read first, so that a change in between makes the copy stale and is never overwritten.
    const { etag } = await get('schemas/{schema}');
    const definition = await get('schemas/{schema}/definition');
    text = JSON.stringify({ ...definition, edited_from: undefined }, null, 2);
    return { etag, definition };
  });
  const put = (json, parameters) =>
    call('PUT', endpoint('schemas/{schema}', { schema: name }, { etag: copy.value.etag, ...parameters }), json);
  const save = () =>
    saving.run(async () => {
      const json = text;
      const effects = (await put(json, { dry_run: true, yes: true })).warnings ?? [];
      const yes = stated?.join() === effects.join();
      stated = effects.length > 0 ? effects : undefined;
      if (stated && !yes) return;
      await put(json, { yes });
      await refreshCatalog({ changed: true });
      closeDialog();
    });
  const change = (next) => {
    text = next;
    isTouched = true;
    stated = undefined;
    redraw();
  };
  // The second half of a double click must not agree to what the first half has only just stated.
  const refuseDoubleClick = (event) => event.detail > 1 && event.preventDefault();
  const form = () =>
    html`<form class="stack" @submit=${submits(save)} @input=${() => change(text)}>
      <p class="muted">
        A change applies at once, in every collection. A renamed field keeps its values, and a new index is backfilled.
      </p>
      <div class="schema-editor">
        ${fieldControls(text, copy.value.definition, change)}
        <textarea
          aria-label="Definition"
          rows="18"
          spellcheck="false"
          .value=${live(text)}
          @input=${({ target }) => change(target.value)}
        ></textarea>
      </div>
      ${warnings(stated)} ${readingFailure(saving.error)}
      <div class="row end">
        <button type="button" @click=${closeDialog}>Cancel</button>
        <button class=${stated ? 'danger' : 'primary'} ?disabled=${saving.pending} @click=${refuseDoubleClick}>
          ${stated ? 'Save anyway' : 'Save'}
        </button>
      </div>
    </form>`;
  openDialog(`Edit ${name}`, () => (copy.value ? keyed(copy, form()) : copy.error ? failure(copy.error) : loading()), {
    wide: true,
    hasEdits: () => isTouched,
  });
}
