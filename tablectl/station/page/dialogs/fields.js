// Fields for words that the crew types.

/** @import { Reason } from "../logic/reasons.js" */

import { button } from "../parts/controls.js";
import { html } from "../parts/html.js";

export class TextField {
  #id;
  #label;
  #longest;

  /** @param {{id: string, label: string, longest: number, value?: string}} options */
  constructor({ id, label, longest, value = "" }) {
    this.#id = id;
    this.#label = label;
    this.#longest = longest;
    this.value = value;
  }

  get text() {
    return this.value.trim();
  }

  render() {
    /** @param {{currentTarget: HTMLInputElement}} event */
    const onInput = (event) => (this.value = event.currentTarget.value);
    return html`
      <label>
        ${this.#label}
        <input
          id=${this.#id}
          maxlength=${this.#longest}
          autocomplete="off"
          value=${this.value}
          onInput=${onInput}
        />
      </label>
    `;
  }
}

/** A reason, which may be typed or picked from the usual ones. */
export class ReasonField {
  #typed;
  #usual;

  /**
   * @param {Reason[]} usual
   * @param {string} [label]
   */
  constructor(usual, label = "Reason") {
    this.#typed = new TextField({ id: "reason", label, longest: 200 });
    this.#usual = usual;
  }

  /** What a command says of it. A usual reason may have more fields than its words. */
  get fields() {
    const reason = this.#typed.text;
    return this.#usual.find((usual) => usual.reason === reason) ?? { reason };
  }

  render() {
    const presets = this.#usual.map(({ reason }) =>
      button(reason, { onPress: () => (this.#typed.value = reason) }),
    );
    return html`${this.#typed.render()}<div class="row presets">${presets}</div>`;
  }
}
