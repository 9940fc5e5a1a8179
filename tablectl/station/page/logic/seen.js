// Which state of the table a press answers. One that came while the finger was already on its way
// down has not been seen, unless it is the reply to this screen's own press.

import { REFLEXES } from "./deadlines.js";

export class Seen {
  /**
   * The first of these has been seen, and the others may be too new.
   * @type {{seq: number, at: number}[]}
   */
  #shown = [];

  /**
   * @param {number} seq
   * @param {number} now
   */
  show(seq, now) {
    if (seq !== this.#shown.at(-1)?.seq) this.#shown.push({ seq, at: now });
    this.#takeIn(now);
  }

  /** @param {number} seq */
  showAtOnce(seq) {
    this.#shown = [{ seq, at: -Infinity }, ...this.#shown.filter((shown) => shown.seq > seq)];
  }

  /** @param {number} now */
  at(now) {
    this.#takeIn(now);
    return this.#shown[0]?.seq;
  }

  /** @param {number} now */
  #takeIn(now) {
    while (this.#shown.length > 1 && now - this.#shown[1].at >= REFLEXES.glance) {
      this.#shown.shift();
    }
  }
}
