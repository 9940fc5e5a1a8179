// The latest rolls, oldest first, with a box around each hand.

/** @import { RecentRoll } from "../payloads.js" */
/** @import { Html } from "./html.js" */

import { splitIntoHands } from "../logic/hands.js";
import { html } from "./html.js";

/**
 * @param {RecentRoll[]} rolls
 * @param {(roll: RecentRoll) => Html} showRoll
 */
export function recentHands(rolls, showRoll) {
  const hands = splitIntoHands(rolls).map((hand) => {
    const items = hand.map((roll) => html`<li class=${roll.outcome}>${showRoll(roll)}</li>`);
    return html`<ol class="hand">${items}</ol>`;
  });
  return html`<div id="recent" class="recent">${hands}</div>`;
}
