// A bet's name in the screen's language.

/** @import { Layout } from "../payloads.js" */

import { inEnglish, knows, say } from "./language.js";

/**
 * A built-in label is translated. One that the house chose stays as it is.
 * @param {string} bet Its name in commands, such as "place_6".
 * @param {Pick<Layout, "bets">} layout
 */
export function betLabel(bet, layout) {
  const label = layout.bets[bet]?.label;
  const family = bet.replace(/(_\d+)+$/, "");
  const code = `bets.${family}`;
  // An old roll may name a bet that the house no longer offers.
  if (!knows(code)) return label ?? bet.replaceAll("_", " ");
  const numbers = bet.slice(family.length).replace("_", " ").replace("_", "-");
  const builtIn = label === undefined || label === inEnglish(code) + numbers;
  return builtIn ? say(code) + numbers : label;
}
