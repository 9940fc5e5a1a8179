// Calls back the sums of earlier rolls, for a dealer who was still paying when play went on.

/** @import { Table } from "../link/table.js" */
/** @import { Reply, State } from "../payloads.js" */

export class Recall {
  #table;
  /** @type {Reply["recalled"] | null} */
  #recalled = null;
  /** @type {number | undefined} */
  #dueWhenAsked;
  #playing = "";
  /** @type {symbol | null} */
  #asking = null;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  get active() {
    return Boolean(this.#recalled);
  }

  /**
   * New work takes the place of what was called back, so that it cannot be missed.
   * @param {State} state
   */
  update({ sheet, rules, game }) {
    const hasNewWork = sheet && sheet.seq !== this.#dueWhenAsked;
    const playing = `${game} ${rules}`;
    if (hasNewWork || this.#table.stale || playing !== this.#playing) this.putAway();
    this.#playing = playing;
  }

  /** Each call goes back by one more. */
  async earlier() {
    this.#dueWhenAsked = this.#table.state.sheet?.seq;
    const before = this.#recalled?.sheet.seq ?? this.#dueWhenAsked;
    const asking = Symbol();
    this.#asking = asking;
    const reply = await this.#table.ask({ cmd: "recall", before });
    // Something newer may have taken the screen while the answer was on its way.
    if (this.#asking !== asking) return;
    if (reply.recalled) this.#recalled = reply.recalled;
    this.#table.showNotice(reply.ok ? "" : reply.message);
  }

  putAway() {
    this.#recalled = null;
    this.#asking = null;
  }

  /**
   * The state to draw. The heading and the lists both come from it, so they are of one throw.
   * @template {State} Shown
   * @param {Shown} state
   * @returns {Shown}
   */
  over(state) {
    if (!this.#recalled) return state;
    const atRest = { showing: true, proposal: null, waiting: 0, throw: "centre", signals: {} };
    return { ...state, ...this.#recalled, ...atRest, recalled: true };
  }
}
