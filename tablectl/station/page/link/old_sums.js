// Sums that came up while this screen was not live may long since have been paid.

/** @import { State } from "../payloads.js" */

import { DEADLINES } from "../logic/deadlines.js";
import { remember, remembered } from "./tab_memory.js";

export class OldSums {
  /** @type {number | undefined} */
  #withheld;
  #isLive = false;
  /**
   * Reloading a live page is no outage: the dealer was just paying, and wants the same sums.
   * @type {{at: number, withheld?: number} | null}
   */
  #beforeReload = remembered("left_live");

  constructor() {
    remember("left_live", null);
    addEventListener("pagehide", () => {
      if (this.#isLive) remember("left_live", { at: Date.now(), withheld: this.#withheld });
    });
  }

  /** @param {State | null} state It is null while the page is stale. */
  follow(state) {
    if (state && !this.#isLive) {
      const before = this.#beforeReload;
      const wasReloaded = before && Date.now() - before.at < DEADLINES.reload;
      this.#withheld = wasReloaded ? before.withheld : workOf(state);
      this.#beforeReload = null;
    }
    this.#isLive = Boolean(state);
  }

  /** @param {State} state */
  areIn(state) {
    return this.#withheld !== undefined && workOf(state) === this.#withheld;
  }

  reveal() {
    this.#withheld = undefined;
  }
}

/**
 * The event whose sums are on the screen.
 * @param {State} state
 */
function workOf({ sheet, showing, last }) {
  return sheet?.seq ?? (showing ? last?.seq : undefined);
}
