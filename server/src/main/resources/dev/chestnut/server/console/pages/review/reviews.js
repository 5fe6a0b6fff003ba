import { call, inCollection } from '../../core/api.js';
import { canWrite, catalog, collections, currentCollection } from '../../core/catalog.js';
import { html, nothing } from '../../core/html.js';
import { go, link, route } from '../../core/route.js';
import { redraw } from '../../core/screen.js';
import { Task } from '../../core/task.js';
import { number } from '../../core/text.js';
import { iconButton } from '../../parts/controls.js';
import { confirmThen } from '../../parts/dialog.js';
import { failure } from '../../parts/states.js';
import { deskView } from './desk-view.js';
import { Desk } from './desk.js';
import { keptReview } from './kept.js';
import { onKey } from './keys.js';

const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** The reviews of one page, which is named as their kind is: the list of them, and the one that is open. */
export class Reviews {
  #kind;
  #list = new Task();
  #desk;

  constructor(kind) {
    this.#kind = kind;
    addEventListener('keydown', (event) => route().page === kind && this.#desk?.page && onKey(this.#desk, event));
  }

  /** Opens the review that the URL names. One that is not kept has no URL, and stays until it is left. */
  enter() {
    const id = route().params.get('review') ?? undefined;
    if (id !== this.#desk?.source.id) this.#desk = id && new Desk(keptReview(currentCollection(), id));
    if (this.#desk) this.#list.reset();
    else this.#readList();
  }

  #readList() {
    const ofCollection = async (collection, options) => {
      const { reviews } = await call('GET', inCollection(collection, 'reviews'), undefined, options);
      return reviews.filter(({ kind }) => kind === this.#kind).map((review) => ({ ...review, collection }));
    };
    this.#list.ensure([catalog.version], async (options) => {
      const lists = await Promise.all(collections().map((collection) => ofCollection(collection, options)));
      return lists.flat().sort((a, b) => new Date(b.created) - new Date(a.created));
    });
  }

  #link({ collection, schema, id }) {
    return link(this.#kind, { collection, table: schema, review: id });
  }

  /** Shows what a run has made, unless the person has gone to another page meanwhile. A kept review is in the list. */
  open(collection, { review, unkept }) {
    this.#list.reset();
    if (unkept) this.#desk = new Desk(unkept);
    else if (route().page === this.#kind) go(this.#link({ ...review, collection }));
    redraw();
  }

  close() {
    const { params } = route();
    this.#desk = undefined;
    go(link(this.#kind, { collection: params.get('collection'), table: params.get('table') }));
  }

  /** Undefined unless a review is open. */
  deskView() {
    return this.#desk && deskView(this.#desk, () => this.close());
  }

  listView() {
    const remove = (review) =>
      confirmThen(
        {
          title: 'Delete the review?',
          text: `The review of ${review.name} goes. The decisions that were made in it stay.`,
          verb: 'Delete',
        },
        async () => {
          await keptReview(review.collection, review.id).remove();
          this.#list.reset();
          this.#readList();
        },
      );
    const about = ({ collection, schema, by, created }) =>
      [collections().length > 1 ? `${collection} / ${schema}` : schema, by, when.format(new Date(created))]
        .filter(Boolean)
        .join(' · ');
    const line = (review) =>
      html`<li class="row">
        <div class="grow">
          <a href=${this.#link(review)}><bdi>${review.name}</bdi></a>
          <div class="muted">${about(review)}</div>
        </div>
        <span class="muted done">${number(review.reviewed)} of ${number(review.doubts)} reviewed</span>
        ${canWrite() ? iconButton('close', `Delete the review of ${review.name}`, () => remove(review)) : nothing}
      </li>`;
    if (!this.#list.value?.length) return failure(this.#list.error, () => this.#readList());
    return html`<section class="card kept">
      <header><h2>Reviews</h2></header>
      <ul>
        ${this.#list.value.map(line)}
      </ul>
    </section>`;
  }
}
