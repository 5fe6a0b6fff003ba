// The URL's fragment holds the page and its state, as in #/browse?table=streets&city.eq=Leeds.

let listener;

export function route() {
  const [, page = '', query = ''] = location.hash.match(/^#\/(\w*)\??(.*)/s) ?? [];
  return { page, params: new URLSearchParams(query) };
}

/** Takes an object or a list of pairs, and leaves out null and undefined. */
export function link(page, params = []) {
  const pairs = Symbol.iterator in params ? [...params] : Object.entries(params);
  const query = String(new URLSearchParams(pairs.filter(([, value]) => value != null)));
  return `#/${page}${query && '?'}${query}`;
}

export function go(url) {
  if (url !== location.hash) history.pushState(null, '', url);
  listener();
}

/** For changes that come with each key press, which Back should not step through. */
export function replace(url) {
  history.replaceState(null, '', url);
  listener();
}

export function onRoute(action) {
  listener = action;
  addEventListener('hashchange', action);
}
