// The set-up page's talk with the table: it asks what there is to see, and sends each change.

/** @import { Command, Reply, SetUpView } from "../payloads.js" */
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
  /**
   * What Done would do.
   * @type {SetUpView["changes"]}
   */
  changes = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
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
    const reply = await this.#look(look);
    this.#isLooking = false;
    this.#lookedAt = performance.now();
    if (!reply.setup || changes !== this.#changes) return;
    this.changes = reply.setup.changes;
    if (identity === this.#identity) this.view = reply.setup;
  }

  /**
   * A page that cannot have its tab is still told of the draft's changes.
   * @param {Look} look
   */
  async #look(look) {
    const reply = await this.#table.ask(this.#command("look", look));
    this.isAnothers = reply.reason === "not_setting_up";
    this.trouble = reply.reason === "invalid" ? reply.message : "";
    return reply.ok ? reply : this.#table.ask(this.#command("changes"));
  }

  /** Call it when set-up has ended, as the next one begins with a new draft. */
  forget() {
    this.view = null;
    this.changes = [];
    this.isAnothers = false;
    this.#changes += 1;
  }

  /**
   * Sends one change, shows any refusal, and says whether it was made.
   * @param {string} step
   * @param {Record<string, unknown>} [values]
   */
  async send(step, values = {}) {
    await this.#queue;
    return this.#noted(await this.#table.send(this.#command(step, values)));
  }

  /**
   * This is `send` for presses that come faster than their replies. None is dropped.
   * @param {string} step
   * @param {() => Record<string, unknown> | null} values It is called when the step's turn comes,
   *   and gives null if there is then nothing to send.
   */
  sendInTurn(step, values) {
    const sending = this.#queue.then(async () => {
      const given = values();
      if (!given) return true;
      const reply = await this.#table.ask(this.#command(step, given));
      if (!reply.ok) this.#table.showNotice(reply.message);
      return this.#noted(reply);
    });
    this.#queue = sending;
    return sending;
  }

  /** @param {Reply} reply */
  #noted(reply) {
    this.#changes += 1;
    if (reply.setup) this.changes = reply.setup.changes;
    return reply.ok;
  }

  /**
   * @param {string} step
   * @param {Record<string, unknown>} [values]
   * @returns {Command}
   */
  #command(step, values = {}) {
    return { cmd: "setup", key: this.key, step, values };
  }
}

/** @returns {string} */
function keptKey() {
  const key = remembered("setup_key") ?? randomId();
  remember("setup_key", key);
  return key;
}
