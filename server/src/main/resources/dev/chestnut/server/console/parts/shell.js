import {
  catalog,
  collections,
  currentTable,
  hasPendingWork,
  paramsOf,
  refreshCatalog,
  tablesIn,
} from '../core/catalog.js';
import { html, nothing } from '../core/html.js';
import { forgetKeys, startAfresh } from '../core/key.js';
import { link, route } from '../core/route.js';
import { number } from '../core/text.js';
import { iconButton } from './controls.js';
import { dialog } from './dialog.js';
import { icon } from './icons.js';
import { keyForm } from './key-form.js';
import { failure, loading } from './states.js';
import { themeButton } from './theme.js';
import { welcome } from './welcome.js';

export function shell(pages, current) {
  if (catalog.keyWanted) return keyForm();
  if (!catalog.ready) {
    return html`<main class="gate">${catalog.error ? failure(catalog.error, refreshCatalog) : loading()}</main>`;
  }
  return html`<div class="shell">
    <button type="button" class="skip" @click=${() => document.querySelector('main').focus()}>Skip to the page</button>
    <aside>
      <a class="brand" href=${link('search')}><img src="console/icon.svg" alt="" width="26" height="26" />Chestnut</a>
      <nav class="pages" aria-label="Pages">${[...pages].map(([name, page]) => pageLink(name, page, current))}</nav>
      <nav class="tables" aria-label="Tables">${collections().map(collectionLinks)}</nav>
      <footer>${identity()}${themeButton()}</footer>
    </aside>
    <main tabindex="-1">
      ${failure(catalog.error, refreshCatalog)}
      ${current.needsTable && catalog.tables.length === 0 ? welcome() : current.view()}
    </main>
    ${dialog()}
  </div>`;
}

function pageLink(name, page, current) {
  const pending = name === 'status' && catalog.tables.some(hasPendingWork);
  const { params } = route();
  // The URL may name a table or a collection that has been deleted since.
  const collection = collections().find((each) => each === params.get('collection'));
  const table = (collection || !params.has('collection')) && params.has('table') ? currentTable()?.schema : null;
  const url = link(name, { collection, table });
  return html`<a href=${url} aria-current=${page === current ? 'page' : nothing}>
    ${icon(name)}${page.title}${pending ? html`<i class="dot" title="Work is pending"></i>` : nothing}
  </a>`;
}

function collectionLinks(collection) {
  const browsed = route().page === 'browse' && currentTable();
  return html`<h2>${collection}</h2>
    ${tablesIn(collection).map(
      (table) =>
        html`<a href=${link('browse', paramsOf(table))} aria-current=${table === browsed ? 'true' : nothing}>
          <span class="clip">${table.schema}</span><small>${number(table.rows)}</small>
        </a>`,
    )}`;
}

function identity() {
  const { key, tenant, read_only, keys_required } = catalog.session;
  const signOut = () => {
    forgetKeys();
    startAfresh();
  };
  const parts = [keys_required || tenant !== 'default' ? tenant : '', key?.name, read_only && 'read-only'];
  const text = parts.filter(Boolean).join(' · ');
  return html`<span class="identity clip grow muted" title=${text}>${text}</span>
    ${keys_required ? iconButton('key', 'Forget the key', signOut) : nothing}`;
}
