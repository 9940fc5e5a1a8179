// The stickman's view of craps.

/** @import { State } from "../payloads.js" */

import { totalOf } from "../logic/hands.js";
import { say } from "../logic/language.js";
import { evidence, liveView } from "../parts/evidence.js";
import { recentHands } from "../parts/hands.js";
import { html } from "../parts/html.js";
import { recallKey } from "../parts/recall.js";
import { throwCard } from "../parts/throw_card.js";
import { workPanel } from "../parts/work.js";
import { ConsoleView } from "./console_view.js";

const ROLLS_SHOWN = 12;

export class StickView extends ConsoleView {
  /** @param {State} state */
  render(state) {
    const { table } = this.station;
    const shown = this.recall.over(state);
    const isCentre = (/** @type {string} */ bet) => table.layout.bets[bet]?.section === "centre";
    const centreBets = workPanel(table, shown, {
      scope: { area: (step) => isCentre(step.area), keyed: isCentre },
      whenIdle: say("dealer_work.no_centre_bets"),
      recall: this.recall,
      hidden: Boolean(state.proposal),
    });
    const offersRecall = state.last && !state.proposal && !state.sheet;
    return html`
      <div class="stick">
        ${throwCard(shown, "large")}
        <div class="lower">
          ${centreBets}${liveView(table)}${evidence(this.station)}
          ${offersRecall && recallKey(this.recall, state)}
        </div>
        ${recentHands(state.recent.slice(-ROLLS_SHOWN), totalOf)}
        ${this.console.render(state)}
      </div>
    `;
  }
}
