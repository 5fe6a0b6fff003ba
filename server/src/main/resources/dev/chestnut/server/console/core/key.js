// A page works under one key. When that key ends, the page is loaded afresh, so that nothing it read is left.

const KEY = 'chestnut.key';
const REFUSAL = 'chestnut.refusal';
const STORES = [sessionStorage, localStorage];

const storedKey = () => sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);

/** Read once, since another tab may change the remembered key between a question and its answer. */
let key = storedKey();
let isEnding = false;

export const currentKey = () => key;

export function saveKey(text, remember) {
  forgetKeys();
  (remember ? localStorage : sessionStorage).setItem(KEY, text);
  key = text;
}

export function forgetKeys() {
  STORES.forEach((store) => store.removeItem(KEY));
}

/** It leaves any other key, which another tab may just have remembered. */
export function dropRefusedKey() {
  STORES.filter((store) => store.getItem(KEY) === key).forEach((store) => store.removeItem(KEY));
  key = null;
}

/** The URL's parameters go too, since they hold searches, filters and queries. */
export function startAfresh(refusal) {
  if (isEnding) return;
  isEnding = true;
  if (refusal) sessionStorage.setItem(REFUSAL, refusal);
  document.body.replaceChildren();
  history.replaceState(null, '', location.hash.split('?')[0] || '#/');
  location.reload();
}

/** Why the key of the page before this one was refused. */
export function takeRefusal() {
  const refusal = sessionStorage.getItem(REFUSAL);
  sessionStorage.removeItem(REFUSAL);
  return refusal ?? undefined;
}

/** A page that Back restores has missed the storage events, so it looks again. */
export function whenKeyChangesElsewhere(action) {
  for (const type of ['storage', 'pageshow']) addEventListener(type, () => storedKey() !== key && action());
}

/** Asks before the tab is left, unless its key has ended: staying would keep that key's data. */
export function askBeforeLeaving(hasWork) {
  addEventListener('beforeunload', (event) => !isEnding && hasWork() && event.preventDefault());
}
