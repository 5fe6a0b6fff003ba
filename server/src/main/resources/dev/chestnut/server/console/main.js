import { catalog, connect, refreshCatalog } from './core/catalog.js';
import { onRoute, route } from './core/route.js';
import { afterDraw, mount, redraw } from './core/screen.js';
import { expireTasks } from './core/task.js';
import * as browse from './pages/browse.js';
import * as duplicates from './pages/duplicates.js';
import * as graphql from './pages/graphql.js';
import * as load from './pages/load.js';
import * as match from './pages/match.js';
import * as schemas from './pages/schemas.js';
import * as search from './pages/search.js';
import * as status from './pages/status.js';
import { closeDialog } from './parts/dialog.js';
import { acceptDrops } from './parts/file-drop.js';
import { shell } from './parts/shell.js';

/**
 * A page exports `title` and `view()`. It may export `enter()`, which runs whenever its URL or the list of tables
 * changes, `needsTable`, and `showsRows` if it is to read them again when one comes back to it.
 * Its state lasts while other pages are shown.
 */
const pages = new Map(Object.entries({ search, browse, load, match, duplicates, graphql, schemas, status }));

const currentPage = () => pages.get(route().page) ?? search;
let shown;

function enter() {
  const page = currentPage();
  document.title = `${page.title} · Chestnut`;
  if (shown && shown !== page) {
    closeDialog();
    expireTasks();
    afterDraw(() => {
      scrollTo(0, 0);
      document.querySelector('main')?.focus({ preventScroll: true });
    });
    refreshCatalog();
  }
  shown = page;
  if (catalog.ready && (catalog.tables.length > 0 || !page.needsTable)) page.enter?.();
  redraw();
}

function comeBack() {
  refreshCatalog();
  if (!currentPage().showsRows) return;
  expireTasks();
  enter();
}

mount(document.querySelector('#app'), () => {
  // The URL changes before the browser says so, and a reply that comes in between would draw a page that is not ready.
  if (shown && shown !== currentPage()) enter();
  return shell(pages, currentPage());
});
onRoute(enter);
acceptDrops((files) => {
  if (!catalog.ready || catalog.keyWanted) return;
  (currentPage() === match && catalog.tables.length > 0 ? match : load).takeFiles(files);
});
addEventListener('focus', comeBack);
// A dialog is about the view that it was opened on, which Back and Forward leave.
addEventListener('hashchange', closeDialog);
// A link to the view that is shown changes no URL, but whoever follows it expects the rows as they are now.
addEventListener('click', ({ target }) => target.closest('a')?.href === location.href && comeBack(), { capture: true });
addEventListener('keydown', (event) => {
  if (
    event.key === '/' &&
    !event.ctrlKey &&
    !event.metaKey &&
    !event.target.closest('input, select, textarea, dialog')
  ) {
    event.preventDefault();
    search.focus();
  }
});
connect(enter);
