import { afterDraw, redraw } from '../../core/screen.js';

/** The part of a group's row that has gone to another group. */
export const MOVED = -1;

/** One page of a review, and where the person is in it. Its source is a kept review or an unkept one. */
export class Desk {
  page;
  error;
  /** The place of the row that is compared. In a file's review, the place after the last is "none of these". */
  highlighted = 0;
  /** How the group's rows are parted on the screen. Nothing is stored until that is confirmed. */
  parts = [];
  /** This tab's own steps. Undo takes them first, so that it passes over a colleague's. */
  #steps = [];
  #turn = Promise.resolve();
  #failures = 0;

  constructor(source) {
    this.source = source;
    this.act(() => this.read({}));
  }

  get review() {
    return this.page.review;
  }

  get ofGroups() {
    return this.review.kind === 'duplicates';
  }

  get size() {
    return this.page.queue === 'doubts' ? this.review.doubts : this.review.sure;
  }

  get current() {
    return this.page?.items[this.page.place - this.page.offset];
  }

  /** The places of the current item's rows that are shown. */
  get places() {
    return [...this.current.rows.keys()].filter((place) => this.parts[place] !== MOVED);
  }

  /** Runs actions in turn, so that quick keys meet the rows they were meant for. A failure drops those that wait. */
  act(action) {
    const failures = this.#failures;
    this.#turn = this.#turn.then(async () => {
      if (failures !== this.#failures) return;
      try {
        this.error = undefined;
        await action();
        afterDraw(keepInView);
      } catch (error) {
        this.#failures++;
        this.error = error;
        redraw();
      }
    });
    return this.#turn;
  }

  async read(request) {
    this.page = await this.source.page(request);
    this.#arrive();
  }

  async show(wanted) {
    const place = Math.max(0, Math.min(wanted, this.size - 1));
    if (!this.page.items[place - this.page.offset]) return this.read({ queue: this.page.queue, place });
    this.page.place = place;
    this.#arrive();
  }

  #arrive() {
    const item = this.current;
    if (!item) return;
    this.parts = [...item.parts];
    // Enter must not pick a stored row for one that has no match.
    if (this.ofGroups) this.highlighted = this.places[1] ?? this.places[0];
    else this.highlighted = item.pick ?? (item.verdict === 'none' ? item.rows.length : 0);
  }

  highlight(by) {
    const choices = this.ofGroups ? this.places : [...this.places, this.current.rows.length];
    this.highlighted = choices.at((choices.indexOf(this.highlighted) + by) % choices.length);
  }

  /** Takes a row out of its part, or puts a lone one back with the first of the others. */
  toggle(place) {
    const others = this.places.filter((each) => each !== place).map((each) => this.parts[each]);
    if (others.length === 0) return;
    let unused = 0;
    while (others.includes(unused)) unused++;
    this.parts[place] = others.includes(this.parts[place]) ? unused : others[0];
    this.highlighted = place;
  }

  async #change(action, body) {
    this.#steps.push({ item: body.item, ...(await this.source.post(action, body)) });
  }

  #answer(answer) {
    return this.#change('answer', { item: this.current.number, ...answer });
  }

  /** Answers the item, and goes on to the next. */
  async settle(answer) {
    const { queue, place } = this.page;
    const next = this.page.items[place + 1 - this.page.offset]?.number;
    await this.#answer(answer);
    await this.read({ queue, place: place + 1 });
    // An item that has been reopened meanwhile, as by losing its row to this one, moves the others along.
    const moved = this.page.items.findIndex(({ number }) => number === next);
    if (moved >= 0) await this.show(this.page.offset + moved);
  }

  pick(place) {
    return this.settle(place < this.current.rows.length ? { pick: place } : { none: true });
  }

  confirm() {
    return this.ofGroups ? this.settle({ parts: this.parts }) : this.pick(this.highlighted);
  }

  /** Takes a row that was searched for. A group stays in view, since it may have more to take in. */
  async take(row) {
    if (!this.ofGroups) return this.settle({ row });
    if (String(this.parts) !== String(this.current.parts)) await this.#answer({ parts: this.parts });
    await this.#answer({ row });
    await this.read({ item: this.current.number });
  }

  async reopen() {
    if (!this.current.reviewed && this.current.verdict !== 'matched') return;
    await this.#answer({ reopen: true });
    await this.read({ item: this.current.number });
  }

  async accept(minScore) {
    await this.#change('accept', { min_score: minScore });
    await this.read({});
  }

  async undo() {
    const last = this.#steps.pop() ?? this.review.last;
    if (!last) return;
    await this.source.post('undo', { step: last.step });
    await this.read({ item: last.item });
  }
}

function keepInView() {
  if (!document.querySelector('dialog[open]')) document.querySelector('#candidates')?.focus({ preventScroll: true });
  const list = document.querySelector('.queue ol');
  const current = list?.querySelector('[aria-current]');
  if (current) list.scrollTop = current.offsetTop - list.clientHeight / 2;
  document.querySelector('#candidates [aria-current]')?.scrollIntoView({ block: 'nearest' });
}
