// The dialogs that are open. Only the topmost is shown; one beneath it keeps what was typed.

/** @import { Table } from "../link/table.js" */
/** @import { Html } from "../parts/html.js" */
/** @import { State } from "../payloads.js" */

import { say } from "../logic/language.js";
import { button } from "../parts/controls.js";
import { html } from "../parts/html.js";

/** @typedef {{table: Table, dialogs: Dialogs}} Station What a view or a dialog works with. */

/**
 * @typedef {object} Dialog
 * @property {string} title
 * @property {"narrow" | "medium"} [size]
 * @property {boolean} [needsNoTable] It works even while the page is stale.
 * @property {(state: State) => unknown} [update] It is called before each redraw.
 * @property {() => Html} body
 * @property {() => Html} [actions] These are the buttons beside Cancel.
 * @property {Record<string, string>} [keys] The id of the button that each keyboard key presses.
 */

// The second tap of a double tap must not land on whatever the first one has brought up.
const SHIELD_MS = 300;

export class Dialogs {
  /** Whether the page ignores presses, because a dialog has just opened or closed. */
  shielded = false;
  /** @type {Dialog[]} */
  #open = [];
  #onChange;
  #shieldTimer = 0;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get top() {
    return this.#open.at(-1);
  }

  /** @param {Dialog} dialog */
  open(dialog) {
    this.#change([...this.#open, dialog]);
  }

  /** @param {Dialog} dialog */
  close(dialog) {
    this.#change(this.#open.filter((other) => other !== dialog));
  }

  closeAll() {
    this.#change([]);
  }

  /** @param {string} key */
  buttonFor(key) {
    return key === "Escape" ? "close" : this.top?.keys?.[key];
  }

  render() {
    const dialog = this.top;
    if (!dialog) return null;
    const { title, size } = dialog;
    const close = button(dialog.actions ? say("station.cancel") : say("station.close"), {
      id: "close",
      onPress: () => this.close(dialog),
    });
    return html`
      <div class="veil" key=${dialog}>
        <section class="dialog ${size ?? ""}" role="dialog" aria-modal="true" aria-label=${title}>
          <h2>${title}</h2>
          <div class="body">${dialog.body()}</div>
          <div class="actions">${close}${dialog.actions?.()}</div>
        </section>
      </div>
    `;
  }

  /** @param {Dialog[]} open */
  #change(open) {
    if (open.length === this.#open.length) return;
    this.#open = open;
    this.shielded = true;
    clearTimeout(this.#shieldTimer);
    this.#shieldTimer = setTimeout(() => {
      this.shielded = false;
      this.#onChange();
    }, SHIELD_MS);
    this.#onChange();
  }
}
