// The key that makes again the bets that a void or a correction undid.

/** @import { Station } from "../dialogs/stack.js" */
/** @import { State } from "../payloads.js" */

import { commit } from "../dialogs/commit.js";
import { say } from "../logic/language.js";
import { button } from "./controls.js";

/**
 * @param {Station} station
 * @param {State} state
 */
export function remakeKey(station, { to_remake: count }) {
  if (count === 0) return null;
  const label =
    count === 1 ? say("dealer_box.remake_one") : say("dealer_box.remake_many", { count });
  const onPress = () => commit(station, { cmd: "remake" });
  return button(label, { id: "remake", look: "ask", onPress });
}
