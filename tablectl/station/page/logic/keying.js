// The stickman's presses, and which throw each one answers.

/** @import { Command, State } from "../payloads.js" */

import { DEADLINES } from "./deadlines.js";

// A press this soon after a throw appears was meant for the throw before.
const NEW_THROW_MS = 400;

/**
 * A value that changes whenever the dice have been dealt with, but not when a bet is keyed.
 * @param {State} state
 */
export function turnOf({ last, standing, game, to_draw, phase }) {
  return JSON.stringify([last?.seq, standing, game, to_draw, phase]);
}

export class Keying {
  /**
   * The first die of a roll, with the table as it stood at that press. The roll answers that
   * table, so that it cannot be taken for a throw which came between the two presses.
   * @type {{face: number, state: State, at: number} | null}
   */
  #first = null;
  /** @type {{seq: number, at: number} | null} */
  #proposal = null;

  get firstDie() {
    return this.#first?.face ?? null;
  }

  /**
   * Notes when a throw appears, and drops a half-keyed roll that can no longer be trusted.
   * @param {State} state
   * @param {boolean} stale
   * @param {number} now
   */
  follow(state, stale, now) {
    if (!state.proposal) {
      this.#proposal = null;
    } else if (state.proposal.seq !== this.#proposal?.seq) {
      this.#proposal = { seq: state.proposal.seq, at: now };
    }
    if (this.#first) {
      const tooOld = now - this.#first.at > DEADLINES.secondDie;
      const overtaken = turnOf(this.#first.state) !== turnOf(state);
      if (stale || tooOld || overtaken) this.clear();
    }
  }

  /** @param {number} now */
  throwIsNew(now) {
    return this.#proposal !== null && now - this.#proposal.at < NEW_THROW_MS;
  }

  /**
   * @param {number} face
   * @param {State} state
   * @param {number} now
   * @returns {Command | null} A draw is of one die, so its command is complete at once.
   */
  pressFirst(face, state, now) {
    if (state.to_draw?.length) return { cmd: "draw", player: state.to_draw[0], die: face };
    this.#first = { face, state, at: now };
    return null;
  }

  /**
   * @param {number} face
   * @returns {Command | null}
   */
  pressSecond(face) {
    const first = this.#first;
    if (!first) return null;
    this.clear();
    return {
      cmd: "roll",
      dice: [first.face, face],
      proposal: first.state.proposal?.seq,
      seen: first.state.seq,
    };
  }

  clear() {
    this.#first = null;
  }
}
