import { html } from '../core/html.js';
import { size } from '../core/text.js';
import { icon } from './icons.js';

/** Takes files that are dropped anywhere in the window, which the browser would otherwise leave the console to open. */
export function acceptDrops(onFiles) {
  const hasFiles = (event) => event.dataTransfer.types.includes('Files');
  const highlight = (on) => document.body.classList.toggle('dropping', on);
  addEventListener('dragover', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    highlight(true);
  });
  addEventListener('dragleave', () => highlight(false));
  addEventListener('drop', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    highlight(false);
    onFiles([...event.dataTransfer.files]);
  });
}

export const dropZone = (prompt, onFiles, { multiple = false } = {}) =>
  html`<label class="drop-zone">
    <input
      type="file"
      class="unseen"
      ?multiple=${multiple}
      @change=${({ target }) => target.files.length > 0 && onFiles([...target.files])}
    />
    <span class="emblem">${icon('load')}</span>
    <strong>${prompt}, or <u>choose one</u></strong>
    <span class="muted">CSV, JSON, XML, Parquet, Excel, ODS or HTML, zipped or not</span>
  </label>`;

export const chosenFiles = (files, detail, onClear) =>
  html`<div class="chosen-file">
    <span class="emblem">${icon('file')}</span>
    <div class="grow">
      <strong>${files.map((file) => file.name).join(', ')}</strong>
      <div class="muted">
        ${[size(files.reduce((sum, file) => sum + file.size, 0)), detail].filter(Boolean).join(' · ')}
      </div>
    </div>
    <button type="button" @click=${onClear}>Choose another</button>
  </div>`;
