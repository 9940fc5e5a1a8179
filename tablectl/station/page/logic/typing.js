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

/** It is typed in euros or dollars, and read as cents. */
export class TypedAmount extends Typing {
  constructor() {
    super(/^\d{0,9}(\.\d{0,2})?$/);
  }

  get cents() {
    return readCents(this.text);
  }

  /** @param {number | null} cents */
  suggest(cents) {
    this.set(cents ? asTyped(cents) : "", { suggested: true });
  }
}
