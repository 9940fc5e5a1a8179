// A bet's name in the screen's language.

/** @import { Layout } from "../payloads.js" */

import { knows, say } from "./language.js";

/**
 * A built-in label is translated. One that the house chose stays as it is.
 * @param {string} bet Its name in commands, such as "place_6".
 * @param {Pick<Layout, "bets">} layout
 */
export function betLabel(bet, layout) {
  const offered = layout.bets[bet];
  const family = bet.replace(/(_\d+)+$/, "");
  // An old roll may name a bet that the house no longer offers.
  const code = offered ? offered.code : `bets.${family}`;
  if (!code || !knows(code)) return offered?.label ?? bet.replaceAll("_", " ");
  return say(code) + bet.slice(family.length).replace("_", " ").replace("_", "-");
}
