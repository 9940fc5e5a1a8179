// Whose throw it is in Barbudi, and whether a round's money is still to be handed over.

/** @import { BarbudiState, State } from "../payloads.js" */

import { say } from "./language.js";

/**
 * Nobody throws while the players choose whether to go on.
 * @param {BarbudiState} state
 */
export function nextToThrow({ phase, to_draw, thrower }) {
  if (phase === "draw") return to_draw[0] ?? null;
  return phase === "choice" ? null : thrower;
}

/**
 * @param {number | null} player
 * @param {BarbudiState} state
 */
export function roleOf(player, { shooter, fader }) {
  if (player === fader) return "fader";
  return player === shooter ? "shooter" : null;
}

/** @param {"shooter" | "fader" | null} role */
export function roleName(role) {
  return role === "fader" ? say("dealer_round.fader") : say("dealer_round.shooter");
}

/**
 * The three lines in the middle of the ring of seats.
 * @param {BarbudiState} state
 */
export function ringWords(state) {
  const next = nextToThrow(state);
  if (state.players.length < 2) {
    return { above: say("dealer_round.seat_two"), large: "–", below: say("dealer_round.or_more") };
  }
  if (state.phase === "draw") {
    return { above: say("dealer_round.player"), large: next, below: say("dealer_round.draws") };
  }
  if (state.phase === "choice") {
    return { above: say("dealer_round.stop_or"), large: "½", below: say("dealer_round.go_on") };
  }
  return { above: roleName(roleOf(next, state)), large: next, below: say("dealer_round.throws") };
}

/** @param {BarbudiState} state */
export function nothingIsBet({ stake, wagers }) {
  return stake === null && wagers.length === 0;
}

/**
 * Only the sheet of a round that has ended has a cut. A void may give one back in mid-round.
 * @param {BarbudiState} state
 */
export function roundJustEnded(state) {
  return nothingIsBet(state) && typeof state.sheet?.cut === "number";
}

/**
 * Of the shooter and the fader, the one who is not this player.
 * @param {number} player
 * @param {BarbudiState} state
 */
export function opponentOf(player, { shooter, fader }) {
  return /** @type {number} */ (player === shooter ? fader : shooter);
}

/**
 * The player who wins if this one throws these dice. It is null for a blank.
 * @param {readonly number[]} dice
 * @param {number} thrower
 * @param {BarbudiState} state
 */
export function winnerOf(dice, thrower, state) {
  const faces = String([...dice].sort());
  if (state.thrower_wins_on.map(String).includes(faces)) return thrower;
  return state.thrower_loses_on.map(String).includes(faces) ? opponentOf(thrower, state) : null;
}

/**
 * A key's words, followed by who would win if it were pressed.
 * @param {string} what
 * @param {readonly number[]} dice
 * @param {number} thrower
 * @param {BarbudiState} state
 */
export function withWinner(what, dice, thrower, state) {
  const winner = winnerOf(dice, thrower, state);
  return winner ? say("dealer_round.and_wins", { what, winner }) : what;
}

/**
 * The state, if it is of a Barbudi round in which someone is to throw, and who that is.
 * @param {State} state
 */
export function turnIn(state) {
  if (state.game !== "barbudi" || !state.thrower || state.phase === "choice") return null;
  return { round: /** @type {BarbudiState} */ (state), thrower: state.thrower };
}

/**
 * A supervisor can book a bet that was down in time, until a throw has decided something.
 * @param {Pick<State, "phase" | "first_half">} state
 */
export function takesLateBets({ phase, first_half }) {
  return phase === "throwing" && !first_half;
}
