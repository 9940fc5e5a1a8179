// The views of a game that has none of its own. They show the throw and the work that it makes,
// and key no bets.

/** @import { Station } from "../dialogs/stack.js" */
/** @import { State } from "../payloads.js" */

import { totalOf } from "../logic/hands.js";
import { say } from "../logic/language.js";
import { bonusLine } from "../parts/bonus.js";
import { evidence, liveView, wayToCamera } from "../parts/evidence.js";
import { recentHands } from "../parts/hands.js";
import { html } from "../parts/html.js";
import { recallKey } from "../parts/recall.js";
import { throwCard } from "../parts/throw_card.js";
import { workPanel } from "../parts/work.js";
import { ConsoleView } from "./console_view.js";
import { history } from "./players.js";

const ROLLS_SHOWN = 12;

/** One dealer answers the throws, and takes and pays. */
export class PlainDealerView extends ConsoleView {
  /** @param {State} state */
  render(state) {
    const { table } = this.station;
    const shown = this.recall.over(state);
    const work = workPanel(table, shown, {
      ...this.share(),
      recall: this.recall,
      hidden: Boolean(state.proposal),
    });
    const offersRecall = state.last && !state.proposal && !state.sheet;
    return html`
      <div class="stick">
        ${throwCard(table, shown, "large")}
        <div class="lower">
          ${work}${liveView(table)}${wayToCamera(table)}${evidence(this.station)}
          ${offersRecall && recallKey(this.recall, state)}
        </div>
        ${bonusLine(state, table.layout)}
        ${recentHands(state.recent.slice(-ROLLS_SHOWN), totalOf)}
        ${this.console.render(state)}
      </div>
    `;
  }

  /**
   * This dealer's part of the work, and what the panel says when there is none.
   * @returns {{scope: import("../logic/work.js").Scope, whenIdle: string}}
   */
  share() {
    return { scope: {}, whenIdle: say("dealer_work.no_money_moves") };
  }
}

export class PlainPlayersView {
  #table;

  /** @param {Station} station */
  constructor({ table }) {
    this.#table = table;
  }

  /** @param {State} state */
  render(state) {
    return html`
      <div class="players plain">${throwCard(this.#table, state, "large")}${history(state)}</div>
    `;
  }
}
