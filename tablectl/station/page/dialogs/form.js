// The usual dialog: some fields, and one button that sends them as a command.

/** @import { Html } from "../parts/html.js" */
/** @import { Command } from "../payloads.js" */
/** @import { Station } from "./stack.js" */

import { button } from "../parts/controls.js";
import { html } from "../parts/html.js";
import { commit } from "./commit.js";

/**
 * @param {Station} station
 * @param {object} form
 * @param {string} form.title
 * @param {string} form.action The label of its button.
 * @param {boolean} [form.keepsUp] All that it shows is still true once the table has moved on.
 * @param {() => Html} form.fields
 * @param {() => Command | null} form.command It gives null until all is filled in.
 * @param {() => unknown} [form.afterwards] It is called if the command is accepted at once.
 */
export function openForm(station, { title, action, keepsUp, fields, command, afterwards }) {
  station.dialogs.open({
    title,
    keepsUp,
    size: "medium",
    body: () => html`<div class="column">${fields()}</div>`,
    actions() {
      const ready = command();
      const onPress = async () => ready && (await commit(station, ready)).ok && afterwards?.();
      return button(action, { id: "commit", look: "go", disabled: !ready, onPress });
    },
  });
}
