// The set-up page's talk with the table: it asks what there is to see, and sends each change.

/** @import { SetUpView } from "../payloads.js" */
/** @import { Table } from "./table.js" */

import { remember, remembered } from "./tab_memory.js";
import { randomId } from "./table.js";

const LOOK_EVERY_MS = 400;

/** @typedef {{tab: string} & Record<string, unknown>} Look */

export class SetUpLink {
  /** It proves that this is the page at which a supervisor gave the PIN. */
  key = keptKey();
  /** Whether set-up is open for some other page. */
  isAnothers = false;
  /** Why the tab cannot be shown, if it cannot. */
  trouble = "";
  /** @type {SetUpView | null} */
  view = null;
  #table;
  #isLooking = false;
  #lookedAt = -Infinity;
  #lastLook = "";
  #identity = "";
  #changes = 0;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /**
   * Call it at every redraw. It asks at once for a new look, and otherwise only now and then.
   * @param {Look} look
   */
  async follow(look) {
    const asked = JSON.stringify([look, this.#changes]);
    // The table opens a tab afresh when one of these changes, and what it said before is then old.
    const identity = JSON.stringify([look.tab, look.camera, look.attempt ?? 0]);
    if (identity !== this.#identity) this.view = null;
    this.#identity = identity;
    const isDue = asked !== this.#lastLook || performance.now() - this.#lookedAt > LOOK_EVERY_MS;
    if (this.#isLooking || !isDue || this.#table.stale || this.#table.busy) return;
    this.#isLooking = true;
    this.#lastLook = asked;
    const changes = this.#changes;
    const reply = await this.#table.ask({
      cmd: "setup",
      key: this.key,
      step: "look",
      values: look,
    });
    this.#isLooking = false;
    this.#lookedAt = performance.now();
    this.isAnothers = reply.reason === "not_setting_up";
    this.trouble = reply.reason === "invalid" ? reply.message : "";
    const isCurrent = identity === this.#identity && changes === this.#changes;
    if (reply.setup && isCurrent) this.view = reply.setup;
  }

  /**
   * Sends one change, shows any refusal, and says whether it was made.
   * @param {string} step
   * @param {Record<string, unknown>} [values]
   */
  async send(step, values = {}) {
    const reply = await this.#table.send({ cmd: "setup", key: this.key, step, values });
    this.#changes += 1;
    return reply.ok;
  }
}

/** @returns {string} */
function keptKey() {
  const key = remembered("setup_key") ?? randomId();
  remember("setup_key", key);
  return key;
}
