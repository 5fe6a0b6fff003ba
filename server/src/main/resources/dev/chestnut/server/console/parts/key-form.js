import { catalog, refreshCatalog } from '../core/catalog.js';
import { html } from '../core/html.js';
import { saveKey } from '../core/key.js';
import { redraw } from '../core/screen.js';
import { labelled, submits } from './controls.js';
import { failure } from './states.js';

function useKey({ key, remember }) {
  const text = key.value.trim();
  if (/^[!-~]+$/.test(text)) {
    saveKey(text, remember.checked);
    refreshCatalog();
  } else {
    catalog.keyWanted = { reason: 'A key is one word of plain letters, digits and signs. Paste it again.' };
    redraw();
  }
}

export function keyForm() {
  const { reason } = catalog.keyWanted;
  return html`<main class="gate">
    <form class="card stack" @submit=${submits(useKey)}>
      <img src="console/icon.svg" alt="" width="44" height="44" />
      <h1>This server needs a key</h1>
      <p class="muted">Its owner makes one with <code>chestnut keys create</code>.</p>
      ${labelled('Key', html`<input name="key" type="password" autocomplete="off" required autofocus />`)}
      <label class="check"><input name="remember" type="checkbox" />Remember it in this browser</label>
      ${failure(reason ? { message: reason } : catalog.error)}
      <button class="primary">Continue</button>
    </form>
  </main>`;
}
