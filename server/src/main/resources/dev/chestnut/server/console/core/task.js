import { redraw } from './screen.js';

let era = 0;

/** Makes every `ensure` run its work again. Rows can change with no sign of it in the catalog. */
export function expireTasks() {
  era++;
}

/** The latest of a series of requests. It keeps the last value while the next is on its way, so nothing flickers. */
export class Task {
  value;
  error;
  pending = false;
  /** The last `{step, done, total}` that the work reported. */
  progress;
  #controller;
  #key;

  /** Calls `work({signal, onProgress})`. Resolves to whether it succeeded and is still the latest. */
  async run(work, key) {
    this.#controller?.abort();
    const { signal } = (this.#controller = new AbortController());
    const update = (state) => {
      if (signal.aborted) return false;
      Object.assign(this, state);
      redraw();
      return !this.error;
    };
    this.#key = key;
    update({ pending: true, error: undefined, progress: undefined });
    try {
      const value = await work({ signal, onProgress: (progress) => update({ progress }) });
      return update({ pending: false, value });
    } catch (error) {
      return update({ pending: false, value: undefined, error });
    }
  }

  /** Runs the work unless it is what ran last, and that didn't fail. */
  ensure(inputs, work) {
    const key = JSON.stringify([era, inputs]);
    if (key !== this.#key || this.error) this.run(work, key);
  }

  reset() {
    this.#controller?.abort();
    this.#key = this.value = this.error = this.progress = undefined;
    this.pending = false;
    redraw();
  }
}
