// The dialog that ends set-up, by applying all of its changes or none.

/** @import { SetUpLink } from "../link/setup.js" */
/** @import { TabContext } from "./tab.js" */
import { say } from "../logic/language.js";
import { worded } from "../logic/translation.js";
import { button } from "../parts/controls.js";
import { html } from "../parts/html.js";
import { showRole } from "../parts/roles.js";

/** @param {SetUpLink["changes"]} changes */
export function changeList(changes) {
  const items = changes.map(({ wording, text }) => html`<li>${worded(wording, text)}</li>`);
  return html`<ul id="changes">${items}</ul>`;
}

/** @param {TabContext} context */
export function openDone({ dialogs, link }) {
  /** @param {"done" | "close"} step */
  async function end(step) {
    if (await link.send(step)) showRole("stick");
  }
  const hasChanges = () => link.changes.length > 0;
  dialogs.open({
    // The list may scroll, so the title says how long it is.
    get title() {
      return say("setup.changes", { count: link.changes.length });
    },
    body: () => (hasChanges() ? changeList(link.changes) : html`<p>${say("setup.no_changes")}</p>`),
    actions: () =>
      hasChanges()
        ? [
            button(say("setup.drop"), { id: "drop", look: "danger", onPress: () => end("close") }),
            button(say("setup.apply"), { id: "apply", look: "go", onPress: () => end("done") }),
          ]
        : button(say("setup.open_the_table"), {
            id: "apply",
            look: "go",
            onPress: () => end("done"),
          }),
  });
}
