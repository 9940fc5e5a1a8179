// Words for a command that was undone along with a roll.

/** @import { AnyCommand, Layout } from "../payloads.js" */

import { labelOf } from "./areas.js";
import { say } from "./language.js";

/** @type {Partial<Record<AnyCommand["cmd"], () => string>>} */
const COMMAND_WORDS = {
  seat: () => say("dealer_work.undo_seat"),
  pass_dice: () => say("dealer_work.undo_pass_dice"),
  draw: () => say("dealer_work.undo_draw"),
  new_draw: () => say("dealer_work.undo_new_draw"),
  mend_draw: () => say("dealer_work.undo_mend_draw"),
  stake: () => say("dealer_work.undo_stake"),
  cover: () => say("dealer_work.undo_cover"),
  side_bet: () => say("dealer_work.undo_side_bet"),
  mend_wager: () => say("dealer_work.undo_mend_wager"),
  decline: () => say("dealer_work.undo_decline"),
  second_shot: () => say("dealer_work.undo_second_shot"),
  turn: () => say("dealer_work.undo_turn"),
};

/**
 * @param {AnyCommand} command
 * @param {Layout} layout
 */
export function undoWords({ cmd, bet, player }, layout) {
  let what = bet ? labelOf(bet, layout) : (COMMAND_WORDS[cmd]?.() ?? cmd);
  if (cmd === "working") what = say("dealer_work.undo_call", { bet: what });
  if (player) return say("dealer_work.undo_for_player", { what, player });
  return say("dealer_work.undo", { what });
}
