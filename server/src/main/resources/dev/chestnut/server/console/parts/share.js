import { inCollection } from '../core/api.js';
import { catalog } from '../core/catalog.js';
import { html, nothing } from '../core/html.js';
import { link } from '../core/route.js';
import { redraw } from '../core/screen.js';
import { Task } from '../core/task.js';
import { shellWord } from '../core/text.js';
import { openDialog } from './dialog.js';
import { icon } from './icons.js';
import { failure, loading, progress } from './states.js';

/** The key itself is left out, since commands get pasted to other people. */
export function curl(collection, action, body) {
  const key = catalog.session.keys_required ? ['-H "Authorization: Bearer $CHESTNUT_TOKEN"'] : [];
  const url = shellWord(inCollection(collection, action));
  return [`curl ${url}`, ...key, `-d ${shellWord(JSON.stringify(body))}`].join(' \\\n  ');
}

/** `describe()` gives a view's `{collection, graphql, curl, downloads}`. A download is `[label, work]`. */
export const shareButton = (describe, { disabled }) =>
  html`<button type="button" ?disabled=${disabled} @click=${() => share(describe)}>
    ${icon('download')}Copy or download
  </button>`;

function share(describe) {
  const body = new Task();
  body.run(async () => choices(await describe()));
  openDialog('Copy or download', () => body.value?.() ?? (body.error ? failure(body.error) : loading()));
}

function choices({ collection, graphql, curl, downloads }) {
  const download = new Task();
  let copied;
  const copy = async (name, text) => {
    // Browsers keep the clipboard from pages that come over plain HTTP from another machine.
    if (navigator.clipboard) {
      await navigator.clipboard.writeText(text);
      copied = name;
      redraw();
    } else {
      getSelection().selectAllChildren(document.querySelector(`pre[aria-label="${name}"]`));
    }
  };
  const snippet = (name, text, extra) =>
    html`<section>
      <div class="row">
        <h3 class="grow">${name}</h3>
        ${extra}
        <button type="button" class="small" aria-label="Copy ${name}" @click=${() => copy(name, text)}>
          ${copied === name ? html`${icon('check')}Copied` : navigator.clipboard ? 'Copy' : 'Select'}
        </button>
      </div>
      <pre aria-label=${name} tabindex="0">${text}</pre>
    </section>`;
  const editorLink = html`<a href=${link('graphql', { collection, query: graphql })}>Open in the editor</a>`;
  return () =>
    html`<section>
        <h3>Download</h3>
        <div class="row">
          ${downloads.map(
            ([label, work]) =>
              html`<button type="button" ?disabled=${download.pending} @click=${() => download.run(work)}>
                ${label}
              </button>`,
          )}
        </div>
      </section>
      ${download.pending ? progress(download.progress) : failure(download.error)}
      ${graphql ? snippet('GraphQL', graphql, editorLink) : nothing} ${snippet('curl', curl)}`;
}
