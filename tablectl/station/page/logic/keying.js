// The stickman's presses, and which throw each one answers. Whether a press counts is for the table
// to say, so each carries the moment at which it was made.

/** @import { Command, State } from "../payloads.js" */

import { DEADLINES } from "./deadlines.js";

// After such a pair is refused, typed digits count again only once there has been this pause.
const PAUSE_MS = 1500;

export class Keying {
  /**
   * The faces keyed so far, with the table as it stood at the first. They are kept even if someone
   * else answers the throw, or else the last die would be taken for the first of the next roll.
   * @type {{faces: number[], state: State, seen: number, pressed?: number, at: number} | null}
   */
  #first = null;
  #lastPairWasSlow = false;
  #outOfStepAt = -Infinity;

  get faces() {
    return this.#first?.faces ?? [];
  }

  /**
   * Drops a half-keyed roll that has been abandoned.
   * @param {boolean} stale
   * @param {number} now
   */
  follow(stale, now) {
    if (this.#first && (stale || now - this.#first.at > DEADLINES.secondDie)) this.clear();
  }

  /**
   * @param {number} face
   * @param {State} state
   * @param {number | undefined} pressed This is the time on the table's clock.
   * @param {number} now
   * @param {number} [seen] This is behind the state, if that has only just come.
   * @returns {Command | null} A draw is of one die, so its command is complete at once.
   */
  pressFirst(face, state, pressed, now, seen = state.seq) {
    if (state.to_draw?.length) return { cmd: "draw", player: state.to_draw[0], die: face, pressed };
    this.#first = { faces: [face], state, seen, pressed, at: now };
    return null;
  }

  /**
   * A press in an earlier die's row puts that die right, and drops those after it.
   * @param {{face: number, index: number, of: number}} die
   * @param {number} now
   * @returns {Command | null} It is complete with the last die.
   */
  pressLater({ face, index, of }, now) {
    const first = this.#first;
    if (!first) return null;
    first.faces = [...first.faces.slice(0, index), face];
    if (first.faces.length < of) return null;
    this.clear();
    this.#lastPairWasSlow = now - first.at > DEADLINES.oneRoll;
    return {
      cmd: "roll",
      dice: first.faces,
      proposal: first.state.proposal?.seq,
      seen: first.seen,
      pressed: first.pressed,
    };
  }

  /**
   * A slow pair that the table took for an old throw may have been a stray digit, and the first
   * half of a new roll. The digit after it must not begin another.
   * @param {number} now
   */
  pairWasAnsweredAlready(now) {
    if (!this.#lastPairWasSlow) return;
    this.clear();
    this.#outOfStepAt = now;
  }

  /**
   * Says whether a digit from the keyboard counts. A touch names its row, so it always does.
   * @param {number} now
   */
  takesDigit(now) {
    if (now - this.#outOfStepAt >= PAUSE_MS) return true;
    this.#outOfStepAt = now;
    return false;
  }

  clear() {
    this.#first = null;
  }
}
