import { call, inCollection } from '../core/api.js';
import { canWrite, refreshCatalog } from '../core/catalog.js';
import { html } from '../core/html.js';
import { go, link } from '../core/route.js';
import { Task } from '../core/task.js';
import { failure, loading, note } from './states.js';

const example = new Task();

async function loadExample() {
  await call('POST', inCollection('demo', 'example'));
  await refreshCatalog({ changed: true });
  go(link('search', { collection: 'demo', q: 'Chestnut Street' }));
}

const offer = () =>
  html`<div class="row">
      <button type="button" class="primary" ?disabled=${example.pending} @click=${() => example.run(loadExample)}>
        Try the example
      </button>
      <a class="button" href=${link('load')}>Load your own file</a>
    </div>
    ${
      example.pending
        ? loading('Loading the example. A first run also fetches the language model')
        : html`<p class="muted">
            The example is a small table of made-up streets. You can also drop a file on any page.
          </p>`
    }
    ${failure(example.error)}`;

export const welcome = () =>
  html`<div class="welcome">
    <img src="console/icon.svg" alt="" width="64" height="64" />
    <h1>Welcome to Chestnut</h1>
    <p class="lead">
      Load a table, query it exactly, and find rows by what you meant: “Chestnut Street” finds
      <mark>CHESTNUT ST</mark>.
    </p>
    ${canWrite() ? offer() : note('Nothing is loaded yet, and your key is read-only.')}
  </div>`;
