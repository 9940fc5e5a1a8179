// The choice among the bets that lie in one zone.

/** @import { Layout } from "../payloads.js" */

import { labelOf } from "../logic/areas.js";
import { picker } from "../parts/controls.js";

/**
 * @param {Layout} layout
 * @param {string[]} bets
 * @param {string} chosen
 * @param {(bet: string) => unknown} onPick
 */
export function betPicker(layout, bets, chosen, onPick) {
  const options = bets.map((bet) => ({ value: bet, label: labelOf(bet, layout) }));
  return picker("bet", options, chosen, onPick);
}
