import { parseJson } from '../../core/json.js';

const PAGE = 50;
const BINS = 20;

const itemOfRow = ({ input, verdict, reason, matches }, columns) => ({
  input: columns.map((column) => input[column]),
  verdict,
  reason,
  score: Number(matches[0]?.score ?? 0),
  rows: matches.map(({ rows, score, evidence = [] }) => ({ row: rows[0], score, evidence })),
  pick: verdict === 'matched' ? 0 : null,
  parts: [],
});

const itemOfGroup = ({ verdict, score, rows, evidence }) => ({
  input: [],
  verdict,
  score: Number(score),
  rows: rows.map((row, place) => ({ row, evidence: evidence[place - 1] ?? [] })),
  parts: rows.map(() => 0),
});

/**
 * What a read-only key gets: the JSON Lines of a run, paged in the tab as the server pages a review. `about` has what the
 * lines don't say, and `file(format)` makes a download.
 */
export function unkeptReview(collection, text, about, file) {
  const lines = text.split('\n').filter(Boolean);
  const item = (number) => ({
    number,
    ...(about.kind === 'match' ? itemOfRow : itemOfGroup)(parseJson(lines[number]), about.columns),
  });
  const counts = () => ({ matched: 0, ambiguous: 0, none: 0 });
  const verdicts = counts();
  const histogram = Array.from({ length: BINS }, () => ({ verdicts: counts(), acceptable: 0 }));
  const queues = { doubts: [], matched: [] };
  lines.forEach((_, number) => {
    const { verdict, score } = item(number);
    verdicts[verdict]++;
    histogram[Math.min(BINS - 1, Math.floor(score * BINS))].verdicts[verdict]++;
    const rank = Math.abs(score - 0.5) + (verdict === 'none' ? 1 : 0);
    queues[verdict === 'matched' ? 'matched' : 'doubts'].push({ number, rank });
  });
  Object.values(queues).forEach((queue) => queue.sort((a, b) => a.rank - b.rank));
  const { doubts, matched } = queues;
  const review = { ...about, verdicts, histogram, doubts: doubts.length, sure: matched.length, reviewed: 0 };
  const page = ({ queue = doubts.length > 0 ? 'doubts' : 'matched', place = 0 }) => {
    const offset = place - (place % PAGE);
    const items = queues[queue].slice(offset, offset + PAGE).map(({ number }) => item(number));
    return { review, queue, offset, place, items };
  };
  return { collection, canAnswer: false, page, file };
}
