// Whose throw it is in Barbudi, and whether a round's money is still to be handed over.

/** @import { BarbudiState } from "../payloads.js" */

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

/**
 * The three lines in the middle of the ring of seats.
 * @param {BarbudiState} state
 */
export function ringWords(state) {
  const next = nextToThrow(state);
  if (state.players.length < 2) return { above: "Seat two", large: "–", below: "or more" };
  if (state.phase === "draw") return { above: "Player", large: next, below: "DRAWS" };
  if (state.phase === "choice") return { above: "Stop, or", large: "½", below: "GO ON?" };
  return { above: roleOf(next, state), large: next, below: "THROWS" };
}

/** @param {BarbudiState} state */
export function nothingIsBet({ stake, wagers }) {
  return stake === null && wagers.length === 0;
}

/**
 * A round in which no money moved has no dues, and is known by its cut of nothing.
 * @param {BarbudiState} state
 */
export function roundJustEnded(state) {
  const settled = state.dues.length > 0 || state.last?.commission === 0;
  return nothingIsBet(state) && state.showing && settled;
}
