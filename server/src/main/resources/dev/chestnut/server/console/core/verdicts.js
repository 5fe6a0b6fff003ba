// Where one verdict ends and the next begins is the server's business, so nothing here compares a score with a threshold.
import { score } from './text.js';

const MEANINGS = {
  matched: 'One value clearly fits best.',
  tie: 'More than one value fits about as well.',
  unsure: 'The best value is plausible, but may be a different thing. Check it.',
  none: 'Nothing stored means this.',
};

export const meaning = ({ verdict, reason }) => MEANINGS[reason ?? verdict];

/** A match whose score shows as 0.00 is only clutter. */
export const worthShowing = (matches) => matches.filter((match) => Number(score(match.score)) > 0);

/** How many matches, from the first, the verdict is about. A reply doesn't say how many tie, so the close ones count. */
export function leading({ verdict, reason }, matches) {
  if (verdict === 'none') return 0;
  const [best] = matches;
  const leads = (match, place) =>
    reason === 'tie' ? place < 2 || match.score >= 0.8 * best.score : place === 0 || match.text === best.text;
  const after = matches.findIndex((match, place) => !leads(match, place));
  return after < 0 ? matches.length : after;
}
