// What has been typed on an on-screen pad.

import { asTyped, readCents } from "./money.js";

class Typing {
  text = "";
  #allowed;
  #suggested = false;

  /** @param {RegExp} allowed A key that would take the text outside this pattern is ignored. */
  constructor(allowed) {
    this.#allowed = allowed;
  }

  get wasTyped() {
    return this.text !== "" && !this.#suggested;
  }

  /** @param {string} character */
  type(character) {
    this.set(this.#suggested ? character : this.text + character);
  }

  backspace() {
    this.set(this.text.slice(0, -1));
  }

  /**
   * @param {string} text
   * @param {{suggested?: boolean}} [options] A suggestion gives way to the first key.
   */
  set(text, { suggested = false } = {}) {
    if (this.#allowed.test(text)) {
      this.text = text;
      this.#suggested = suggested;
    }
  }
}

export class TypedPin extends Typing {
  constructor() {
    super(/^\d{0,12}$/);
  }

  get longEnough() {
    return this.text.length >= 6;
  }
}

/**
 * It is typed in euros or dollars, and read as cents. A key that makes nonsense of it is kept and
 * shown, since dropping that key would leave another sum than the one that was meant.
 */
export class TypedAmount extends Typing {
  constructor() {
    super(/^[\d.,]{0,14}$/);
  }

  get isAnAmount() {
    return readCents(this.text) !== null;
  }

  /** It is 0 for nonsense. */
  get cents() {
    return readCents(this.text) ?? 0;
  }

  /**
   * A suggestion never takes the place of what someone has typed.
   * @param {number | null} cents
   */
  suggest(cents) {
    if (!this.wasTyped) this.set(cents ? asTyped(cents) : "", { suggested: true });
  }
}
