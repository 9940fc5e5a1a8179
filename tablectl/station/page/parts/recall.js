// The key that calls back earlier sums, and the warning that goes with them.

/** @import { Recall } from "../logic/recall.js" */
/** @import { State } from "../payloads.js" */

import { say } from "../logic/language.js";
import { button } from "./controls.js";
import { html } from "./html.js";

/**
 * @param {Recall} recall
 * @param {State} state
 */
export function recallKey(recall, { last, sheet }) {
  return button(say("dealer_work.earlier"), {
    id: "recall",
    disabled: !last && !sheet,
    onPress: () => recall.earlier(),
  });
}

/**
 * @param {Recall} recall
 * @param {State} shown
 */
export function recallBar(recall, { sheet }) {
  if (!recall.active || !sheet) return null;
  return html`
    <div id="recalled" class="recalled">
      <span>${say("dealer_work.called_back", { roll: sheet.seq })}</span>
      ${button(say("dealer_work.back_to_now"), { id: "now", onPress: () => recall.putAway() })}
    </div>
  `;
}
