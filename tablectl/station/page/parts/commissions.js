// The commissions on bets as they are made. The table cannot see one being handed over, so the
// dealer ticks each off at this screen.

/** @import { ChargeLine } from "../logic/work.js" */
/** @import { Html } from "./html.js" */

import { remember, remembered } from "../link/tab_memory.js";
import { button } from "./controls.js";
import { html } from "./html.js";

// The table lists fewer than this.
const MOST_TICKS_KEPT = 100;

/**
 * The latest is last.
 * @type {string[]}
 */
let ticked = remembered("ticked") ?? [];

/**
 * Of those that are ticked, only the latest stays in the list, in case its tick was a slip.
 * @param {ChargeLine} line
 * @param {Html} share
 */
export function commissionLine({ seq, words, player, cents }, share) {
  const name = `${seq} ${player} ${cents}`;
  const isTicked = ticked.includes(name);
  if (isTicked && name !== ticked.at(-1)) return null;
  const onPress = () => {
    ticked = isTicked ? ticked.slice(0, -1) : [...ticked, name].slice(-MOST_TICKS_KEPT);
    remember("ticked", ticked);
  };
  const label = html`<span class="bet">${words}</span>${share}`;
  return html`
    <li key=${name}>
      ${button(label, { id: `charge-${seq}`, look: "charge", pressed: isTicked, onPress })}
    </li>
  `;
}
