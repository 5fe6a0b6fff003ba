import { csvLine, jsonLine } from '../../core/files.js';
import { parseJson } from '../../core/json.js';
import { score } from '../../core/text.js';
import { worthShowing } from '../../core/verdicts.js';

/** A matched file, and what a person has decided about its rows. */
export class Review {
  /** By row: the candidate that was picked, or null for "none of these". */
  #picks = new Map();
  #undoing = [];
  hasUnsavedPicks = false;
  group = 'doubtful';
  place = 0;
  /** The candidate that Enter picks. The place after the last is "none of these". */
  highlighted = 0;

  constructor({ lines, columns, table, pairs }) {
    this.table = table;
    this.pairs = pairs;
    this.rows = lines.map((line, index) => {
      const { input, verdict, reason, matches } = parseJson(line);
      return { number: index + 1, input, verdict, reason, candidates: worthShowing(matches) };
    });
    // The results are keyed by heading, unless headings are blank or repeat.
    const byHeading = columns.every(({ label }) => Object.hasOwn(this.rows[0].input, label));
    const distinct = new Set(columns.map(({ label }) => label)).size === columns.length;
    this.keys = new Map(columns.map(({ name, label }) => [name, byHeading && distinct ? label : name]));
    // An object puts keys such as "2024" first, so the file's own order comes from its columns.
    const given = Object.keys(this.rows[0].input);
    this.inputKeys = [...new Set([...this.keys.values(), ...given])].filter((key) => given.includes(key));
    this.groups = {
      doubtful: this.rows.filter((row) => row.verdict !== 'matched'),
      matched: this.rows.filter((row) => row.verdict === 'matched'),
    };
    this.show(this.groups.doubtful.length > 0 ? 'doubtful' : 'matched');
  }

  get listed() {
    return this.groups[this.group];
  }

  get current() {
    return this.listed[this.place];
  }

  get canUndo() {
    return this.#undoing.length > 0;
  }

  isDecided(row) {
    return this.#picks.has(row);
  }

  /** The candidate that stands as the row's match, if any does. */
  answer(row) {
    if (this.isDecided(row)) return this.#picks.get(row);
    return row.verdict === 'matched' ? row.candidates[0] : null;
  }

  verdict(row) {
    if (!this.isDecided(row)) return row.verdict;
    return this.answer(row) ? 'matched' : 'none';
  }

  /** Why the row is ambiguous, until somebody settles it. */
  reason(row) {
    return this.isDecided(row) ? undefined : row.reason;
  }

  /** The text of the row's columns that are paired with a field, or with any. */
  text(row, field) {
    const pairs = this.pairs.filter((pair) => field === undefined || pair.field === field);
    return pairs
      .map((pair) => row.input[this.keys.get(pair.column)])
      .filter(Boolean)
      .join(' · ');
  }

  show(group, place = 0) {
    this.group = group;
    this.place = Math.max(0, Math.min(place, this.listed.length - 1));
    const row = this.current;
    const answer = row && this.answer(row);
    // Enter must not pick a stored row for one that has no match.
    const refused = row && this.verdict(row) === 'none';
    this.highlighted = answer ? row.candidates.indexOf(answer) : refused ? row.candidates.length : 0;
  }

  highlight(step) {
    const choices = this.current.candidates.length + 1;
    this.highlighted = (this.highlighted + step + choices) % choices;
  }

  /** Picks a candidate by its place, or none, and goes on to the next row. */
  pick(place) {
    const row = this.current;
    this.#undoing.push({ group: this.group, place: this.place, before: this.#picks.get(row) });
    this.#picks.set(row, row.candidates[place] ?? null);
    this.hasUnsavedPicks = true;
    this.show(this.group, this.place + 1);
  }

  undo() {
    if (!this.canUndo) return;
    const { group, place, before } = this.#undoing.pop();
    const row = this.groups[group][place];
    if (before === undefined) this.#picks.delete(row);
    else this.#picks.set(row, before);
    this.hasUnsavedPicks = true;
    this.show(group, place);
  }

  /** The input's rows in order. One without a match has no stored values that could be used by mistake. */
  csv() {
    const keys = this.inputKeys;
    const fields = this.table.definition.fields.map((field) => field.name);
    const headings = [...keys];
    for (const wanted of [
      'verdict',
      'reviewed',
      'score',
      ...fields.map((field) => `match_${field}`),
      'candidates',
      'reason',
    ]) {
      let heading = wanted;
      for (let copy = 2; headings.includes(heading); copy++) heading = `${wanted}_${copy}`;
      headings.push(heading);
    }
    const line = (row) => {
      const answer = this.answer(row);
      const open = this.verdict(row) === 'ambiguous';
      return csvLine([
        ...keys.map((key) => row.input[key] || null),
        this.verdict(row),
        this.isDecided(row),
        answer && score(answer.score, 3),
        ...fields.map((field) => answer?.rows[0][field]),
        (open && row.candidates.map((candidate) => candidate.text).join(' | ')) || null,
        this.reason(row),
      ]);
    };
    return [csvLine(headings), ...this.rows.map(line)];
  }

  jsonLines() {
    return this.rows.map((row) =>
      jsonLine({
        input: row.input,
        verdict: this.verdict(row),
        ...(this.reason(row) && { reason: this.reason(row) }),
        reviewed: this.isDecided(row),
        score: this.answer(row)?.score ?? null,
        match: this.answer(row)?.rows[0] ?? null,
      }),
    );
  }
}
