// Chooses what is called aloud: each roll that comes to stand, once, and never an old one.

/** @import { State } from "../payloads.js" */

import { say } from "./language.js";

export class Announcer {
  /**
   * The latest event when the page last looked. It is null while the page is not live.
   * @type {number | null}
   */
  #seen = null;

  /**
   * @param {State | null} state It is null while the page is stale.
   * @returns {string | null}
   */
  follow(state) {
    const seen = this.#seen;
    this.#seen = state && state.seq;
    const last = state?.last;
    if (seen === null || !last || last.seq <= seen) return null;
    switch (last.type) {
      case "roll":
        return last.call;
      case "correct":
        return say("station.spoken_correction", { call: last.call });
      case "no_roll":
        return say("station.spoken_no_roll");
      case "void":
        return say("station.spoken_void");
      default:
        return null;
    }
  }
}
