// What the players' display may know.

/** @import { State } from "../payloads.js" */

/**
 * A reason is the crew's own note, and may name a player or a suspicion.
 * @param {State} state
 * @returns {State}
 */
export function forPlayers(state) {
  if (!state.last?.reason) return state;
  return { ...state, last: { ...state.last, reason: "" } };
}
