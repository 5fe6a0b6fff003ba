// Finds the parts of a stored value that resemble the words typed. This is for the eye only: the server does the ranking.

const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:['’]\p{L}[\p{L}\p{M}]*)*/gu;

const fold = (text) =>
  text
    .normalize('NFKD')
    .replace(/[\p{M}'’]/gu, '')
    .toLowerCase();

/** Splits the text into `{text, marked}` parts. */
export function markParts(text, typed) {
  const wanted = (typed.match(WORD) ?? []).map(fold);
  const parts = [];
  let end = 0;
  for (const { 0: word, index } of text.matchAll(WORD)) {
    const [from, to] = resemblance(word, wanted);
    if (to > from) {
      parts.push({ text: text.slice(end, index + from) }, { text: word.slice(from, to), marked: true });
      end = index + to;
    }
  }
  return [...parts, { text: text.slice(end) }];
}

function resemblance(word, wanted) {
  const stored = fold(word);
  if (wanted.includes(stored)) return [0, word.length];
  const part = wanted.find((typed) => stored.startsWith(typed) || (isTelling(typed) && stored.includes(typed)));
  if (part) {
    const from = stored.indexOf(part);
    return [unfoldedPlace(word, from), unfoldedPlace(word, from + part.length)];
  }
  const alike = (typed) =>
    (isTelling(stored) && typed.includes(stored)) ||
    (!/\d/.test(typed + stored) && (shortens(stored, typed) || shortens(typed, stored) || isSlip(stored, typed)));
  return [0, wanted.some(alike) ? word.length : 0];
}

/** Long enough to mean something inside another word. */
const isTelling = (word) => word.length >= 4 || /\p{Ideographic}/u.test(word);

function unfoldedPlace(word, place) {
  let folded = 0;
  let offset = 0;
  for (const character of word) {
    folded += fold(character).length;
    if (folded > place) break;
    offset += character.length;
  }
  return offset;
}

/** As "blvd" does "boulevard". */
function shortens(short, long) {
  let found = 0;
  for (const letter of long) if (letter === short[found]) found++;
  return short[0] === long[0] && found === short.length;
}

function isSlip(a, b) {
  const shortest = Math.min(a.length, b.length);
  const allowed = shortest < 4 ? 0 : shortest < 7 ? 1 : 2;
  return isWithin(a, b, allowed);
}

/** Whether so many changed, added, dropped or swapped letters turn one word into the other. */
function isWithin(a, b, edits) {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  if (a === b || edits === 0) return a === b;
  const after = (inA, inB) => isWithin(a.slice(same + inA), b.slice(same + inB), edits - 1);
  const swapped = a[same] === b[same + 1] && a[same + 1] === b[same];
  return after(1, 1) || after(1, 0) || after(0, 1) || (swapped && after(2, 2));
}
