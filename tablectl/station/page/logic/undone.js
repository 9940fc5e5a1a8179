// The commands that a void or a correction undid along with its roll.

/** @import { AnyCommand, Layout, State } from "../payloads.js" */

import { labelOf } from "./areas.js";

/** @type {Partial<Record<AnyCommand["cmd"], string>>} */
const COMMAND_WORDS = {
  pass_dice: "pass dice",
  new_draw: "new draw",
  side_bet: "side bet",
  second_shot: "second shot",
};

/**
 * Each is given as the command that would make it again.
 * @param {State} state
 */
export function undoneCommands({ showing, last }) {
  const undone = showing ? (last?.undone ?? []) : [];
  return undone.map(({ command, legal }) => ({
    command: /** @type {AnyCommand} */ (command),
    legal,
  }));
}

/**
 * The undone commands that are still legal. They are on offer until anything else happens.
 * @param {State} state
 */
export function commandsToRemake(state) {
  if (state.last?.seq !== state.seq) return [];
  return undoneCommands(state)
    .filter((undone) => undone.legal)
    .map((undone) => undone.command);
}

/**
 * @param {AnyCommand} command
 * @param {Layout} layout
 */
export function undoWords({ cmd, bet, player }, layout) {
  const what = bet ? labelOf(bet, layout) : (COMMAND_WORDS[cmd] ?? cmd);
  return player ? `Undo ${what}, player ${player}` : `Undo ${what}`;
}
