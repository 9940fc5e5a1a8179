// Fields for words that the crew types.

/** @import { Reason } from "../logic/reasons.js" */

import { say } from "../logic/language.js";
import { reasonInWords } from "../logic/reasons.js";
import { button } from "../parts/controls.js";
import { html } from "../parts/html.js";
import { TextField } from "../parts/letter_keys.js";

export { TextField };

/** A reason, which may be typed or picked from the usual ones. */
export class ReasonField {
  #typed;
  #usual;

  /**
   * @param {Reason[]} usual
   * @param {string} [label]
   */
  constructor(usual, label = say("station.reason")) {
    this.#typed = new TextField({ id: "reason", label, longest: 200 });
    this.#usual = usual;
  }

  /**
   * What a command says of it. A usual reason may have more fields than its words, and is recorded
   * in English, so that each screen can show it in its own language.
   */
  get fields() {
    const reason = this.#typed.text;
    return this.#usual.find((usual) => reasonInWords(usual.reason) === reason) ?? { reason };
  }

  render() {
    const reasons = this.#usual.map(({ reason }) => reasonInWords(reason));
    const presets = reasons.map((reason) =>
      button(reason, { onPress: () => (this.#typed.value = reason) }),
    );
    return html`${this.#typed.render()}<div class="row presets">${presets}</div>`;
  }
}
