// The session's rolls, a screenful at a time, fetched from the table as they are needed.

/** @import { Command, ListedRoll, Reply, State } from "../payloads.js" */

import { asTheyStand } from "./amendments.js";

/**
 * @typedef {object} RollPage
 * @property {ReturnType<typeof asTheyStand>} rows
 * @property {boolean} hasNewer
 * @property {boolean} hasOlder
 */

export class RollPages {
  /**
   * It is null until the first rolls come, and stays as it is while others are being fetched.
   * @type {RollPage | null}
   */
  page = null;
  #ask;
  /** @type {ListedRoll[]} */
  #newestFirst = [];
  /** @type {number | null} */
  #olderBefore = null;
  #fetchedFor = "";
  #fetching = false;
  #top = 0;
  #pageSize = 1;

  /** @param {(command: Command) => Promise<Reply>} ask */
  constructor(ask) {
    this.#ask = ask;
  }

  showNewer() {
    this.#top = Math.max(0, this.#top - this.#pageSize);
  }

  showOlder() {
    this.#top += this.#pageSize;
  }

  /**
   * @param {State & {remark?: number}} state
   * @param {number} pageSize
   * @param {boolean} stale
   */
  follow({ last, session, standing, remark }, pageSize, stale) {
    this.#pageSize = pageSize;
    const version = JSON.stringify([last?.seq, session?.seq, standing, remark]);
    const runsShort = this.#olderBefore !== null && !this.#hasOlder;
    const needsFetching = version !== this.#fetchedFor || runsShort;
    if (needsFetching && !this.#fetching && !stale) this.#fetch(version);
    if (!this.#fetching && !runsShort) this.#turnPage();
  }

  get #hasOlder() {
    return this.#newestFirst.length > this.#top + this.#pageSize;
  }

  #turnPage() {
    if (this.#top >= this.#newestFirst.length) this.#top = 0;
    this.page = {
      rows: asTheyStand(this.#newestFirst).slice(this.#top, this.#top + this.#pageSize),
      hasNewer: this.#top > 0,
      hasOlder: this.#hasOlder,
    };
  }

  /**
   * After any change it starts again from the newest, so that a roll is never listed without the
   * void that struck it out.
   * @param {string} version
   */
  async #fetch(version) {
    const afresh = version !== this.#fetchedFor;
    this.#fetching = true;
    const reply = await this.#ask({ cmd: "rolls", before: afresh ? null : this.#olderBefore });
    this.#fetching = false;
    if (!reply.rolls) return;
    if (afresh) {
      this.#keepPlace(reply.rolls);
      this.#newestFirst = [];
    }
    this.#newestFirst.push(...reply.rolls);
    this.#olderBefore = reply.more ?? null;
    this.#fetchedFor = version;
  }

  /**
   * Someone who is reading older rolls should not have them pushed along by new ones.
   * @param {ListedRoll[]} fetched
   */
  #keepPlace(fetched) {
    const added = fetched.findIndex((roll) => roll.seq === this.#newestFirst[0]?.seq);
    if (this.#top > 0 && added > 0) this.#top += added;
  }
}
