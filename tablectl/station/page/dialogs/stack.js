// The dialogs that are open. Only the topmost is shown; one beneath it keeps what was typed.
// What is pressed in a dialog answers the table as it stood when that dialog was opened.

/** @import { Table } from "../link/table.js" */
/** @import { Html } from "../parts/html.js" */
/** @import { State } from "../payloads.js" */

import { say } from "../logic/language.js";
import { button } from "../parts/controls.js";
import { html } from "../parts/html.js";

/**
 * What a view or a dialog works with. `redraw` is for a change that no news or press has caused.
 * @typedef {{table: Table, dialogs: Dialogs, redraw: () => void}} Station
 */

/**
 * @typedef {object} Dialog
 * @property {string} title
 * @property {"narrow" | "medium"} [size]
 * @property {boolean} [needsNoTable] It works even while the page is stale.
 * @property {boolean} [keepsUp] All that it shows is still true once the table has moved on.
 * @property {(state: State) => unknown} [update] It is called before each redraw.
 * @property {() => Html} body
 * @property {() => Html} [actions] These are the buttons beside Cancel.
 * @property {Record<string, string>} [keys] The id of the button that each keyboard key presses.
 */

export class Dialogs {
  /** @type {{dialog: Dialog, seen: number}[]} */
  #open = [];
  #table;
  #onChange;

  /**
   * @param {Table} table
   * @param {() => void} onChange
   */
  constructor(table, onChange) {
    this.#table = table;
    this.#onChange = onChange;
  }

  get top() {
    return this.#open.at(-1)?.dialog;
  }

  /** The `seq` of the state that a press answers. */
  get seen() {
    return this.#open.at(-1)?.seen ?? this.#table.seen;
  }

  /** @param {Dialog} dialog */
  open(dialog) {
    this.#change([...this.#open, { dialog, seen: this.seen }]);
  }

  /** @param {Dialog} dialog */
  close(dialog) {
    this.#change(this.#open.filter((open) => open.dialog !== dialog));
  }

  closeAll() {
    this.#change([]);
  }

  /**
   * The table has refused a press, and said what came first. Dialogs about what is past now close.
   * In one that keeps up, the next press answers the table as it now stands.
   */
  catchUp() {
    const seen = this.#table.state.seq;
    const current = this.#open.filter(({ dialog }) => dialog.keepsUp);
    this.#change(current.map(({ dialog }) => ({ dialog, seen })));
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

  /** @param {{dialog: Dialog, seen: number}[]} open */
  #change(open) {
    const differs = open.length !== this.#open.length;
    this.#open = open;
    if (differs) this.#onChange();
  }
}
