// A field for words, with on-screen keys for a touch screen that has no keyboard.

import { say } from "../logic/language.js";
import { button } from "./controls.js";
import { html } from "./html.js";

const DIGITS = "1234567890";
// With the letters, these are all of ASCII, since a password may hold any of it.
const SIGNS = ['!"#$%&()*+', "/:;<=>?@[]", "\\^_`{|}~€£"];
const ACCENTS = ["àáâäãåæçèé", "êëìíîïñòóô", "öõøœùúûüÿß"];
const PUNCTUATION = ",.-'";
// A phone has better keys of its own, so there ours come up only from their button.
const PHONE = "(max-width: 500px)";

/**
 * @typedef {object} FieldOptions
 * @property {string} id
 * @property {string} label
 * @property {number} longest
 * @property {string} [value]
 * @property {boolean} [secret] It is a password.
 */

export class TextField {
  #options;
  #keysAreUp = false;
  #capitals = false;
  /** @type {string[] | null} */
  #otherRows = null;

  /** @param {FieldOptions} options */
  constructor(options) {
    this.#options = options;
    this.value = options.value ?? "";
  }

  get text() {
    return this.value.trim();
  }

  render() {
    const { id, label, longest, secret } = this.#options;
    const onPhone = matchMedia(PHONE).matches;
    /** @param {{currentTarget: HTMLInputElement}} event */
    const onInput = (event) => (this.value = event.currentTarget.value);
    /** @param {PointerEvent} event */
    const onClick = (event) => (this.#keysAreUp ||= event.pointerType === "touch" && !onPhone);
    return html`
      <div class="field">
        <label>
          ${label}
          <input
            id=${id}
            name=${id}
            type=${secret ? "password" : "text"}
            maxlength=${longest}
            autocomplete=${secret ? "current-password" : "off"}
            inputmode=${onPhone ? "text" : "none"}
            value=${this.value}
            onInput=${onInput}
            onClick=${onClick}
          />
        </label>
        ${button(say("keys.open"), { id: `${id}-keys`, onPress: () => (this.#keysAreUp = true) })}
        ${this.#keysAreUp && this.#sheet()}
      </div>
    `;
  }

  #sheet() {
    const { label, secret } = this.#options;
    const rows = [DIGITS, ...(this.#otherRows ?? say("keys.letters").split(" "))];
    const done = () => (this.#keysAreUp = false);
    /** @param {MouseEvent} event */
    const keepFocusInField = (event) => event.preventDefault();
    return html`
      <div class="letter-keys" role="group" aria-label=${label} onMouseDown=${keepFocusInField}>
        <h3>${label}</h3>
        <div class="echo">
          <output><span>${secret ? "●".repeat(this.value.length) : this.value}</span></output>
          ${button("⌫", { id: "key-back", repeats: true, onPress: () => this.#backspace() })}
          ${button(say("keys.done"), { id: "key-done", look: "go", onPress: done })}
        </div>
        ${rows.map((row) => html`<div>${[...row].map((key) => this.#key(key))}</div>`)}
        <div>
          ${this.#shiftKeys()}
          ${button(say("keys.space"), { id: "key-space", onPress: () => this.#type(" ") })}
          ${[...PUNCTUATION].map((key) => this.#key(key))}
        </div>
      </div>
    `;
  }

  #shiftKeys() {
    /**
     * @param {string} label
     * @param {string} id
     * @param {string[]} rows
     */
    const swap = (label, id, rows) => {
      const pressed = this.#otherRows === rows;
      return button(label, {
        id,
        pressed,
        onPress: () => (this.#otherRows = pressed ? null : rows),
      });
    };
    const shift = () => (this.#capitals = !this.#capitals);
    return [
      button("⇧", { id: "key-shift", pressed: this.#capitals, onPress: shift }),
      swap("#?", "key-signs", SIGNS),
      swap("àé", "key-accents", ACCENTS),
    ];
  }

  /** @param {string} key */
  #key(key) {
    // The capital of ß is two letters, which one key cannot hold.
    const character = this.#capitals && key !== "ß" ? key.toUpperCase() : key;
    return button(character, { repeats: true, onPress: () => this.#type(character) });
  }

  /** @param {string} character */
  #type(character) {
    if (this.value.length < this.#options.longest) this.value += character;
    this.#capitals = false;
  }

  #backspace() {
    this.value = [...this.value].slice(0, -1).join("");
  }
}
