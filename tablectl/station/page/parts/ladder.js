// Draws the ladder of stakes and winnings, two rows at a time.

/** @import { Station } from "../dialogs/stack.js" */
/** @import { LadderRow } from "../logic/ladder.js" */
/** @import { Rung, State, Step } from "../payloads.js" */

import { openPayout } from "../dialogs/payout.js";
import { groupByNumber } from "../logic/areas.js";
import { ladderRows } from "../logic/ladder.js";
import { say } from "../logic/language.js";
import { stepsIn } from "../logic/work.js";
import { button, idle } from "./controls.js";
import { keepFitted } from "./fit.js";
import { html } from "./html.js";

const ROWS_ON_A_PAGE = 2;

export class Ladder {
  #station;
  /** @type {LadderRow[]} */
  #rows = [];
  #page = 0;
  /** @type {number | undefined} */
  #lastSeq;

  /** @param {Station} station */
  constructor(station) {
    this.#station = station;
  }

  /**
   * @param {State} state
   * @param {boolean} withheld
   */
  update(state, withheld) {
    const { last } = state;
    const { table } = this.#station;
    this.#rows = withheld ? [] : ladderRows(stepsIn(state), table.layout);
    if (last?.seq !== this.#lastSeq || this.#page >= this.#pageCount) this.#page = 0;
    this.#lastSeq = last?.seq;
  }

  /** @param {boolean} hidden */
  render(hidden) {
    const first = this.#page * ROWS_ON_A_PAGE;
    const rows = this.#rows.slice(first, first + ROWS_ON_A_PAGE).map((row) => this.#row(row));
    return html`
      <div id="ladder" class="ladder fit" hidden=${hidden} ref=${keepFitted}>
        ${rows.length > 0 ? rows : idle(say("dealer_bets.ladder_idle"))}
      </div>
    `;
  }

  /** @param {boolean} ladderIsHidden */
  renderButtons(ladderIsHidden) {
    const oddAmount = button(say("dealer_bets.odd_amount"), {
      id: "odd",
      hidden: ladderIsHidden,
      disabled: this.#rows.length === 0,
      onPress: () => this.#askPayout(this.#rows.flatMap((row) => row.steps)),
    });
    const place = { page: this.#page + 1, pages: this.#pageCount };
    const more = button(say("dealer_bets.more_rungs", place), {
      id: "more",
      hidden: ladderIsHidden || this.#pageCount < 2,
      onPress: () => (this.#page += 1),
    });
    return [oddAmount, more];
  }

  get #pageCount() {
    return Math.ceil(this.#rows.length / ROWS_ON_A_PAGE);
  }

  /** @param {Step[]} steps */
  #askPayout(steps) {
    const bets = [...new Set(steps.map((step) => step.area))];
    openPayout(this.#station, bets, steps);
  }

  /** @param {LadderRow} row */
  #row({ pays, rungs, steps }) {
    const labels = groupByNumber(steps, this.#station.table.layout).map((group) => group.label);
    const head = button(html`<small>${labels.join(" · ")}</small><b>${pays}</b>`, {
      look: "head",
      onPress: () => this.#askPayout(steps),
    });
    return html`<div class="rungs">${head}${rungs.map((rung) => this.#rung(rung))}</div>`;
  }

  /** @param {Rung} rung */
  #rung({ stake, winnings }) {
    const { table } = this.#station;
    return html`
      <div class="rung"><small>${table.money(stake)}</small><b>${table.money(winnings)}</b></div>
    `;
  }
}
