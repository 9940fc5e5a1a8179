// The stickman's view of craps.

/** @import { Station } from "../dialogs/stack.js" */
/** @import { State } from "../payloads.js" */

import { totalOf } from "../logic/hands.js";
import { say } from "../logic/language.js";
import { Recall } from "../logic/recall.js";
import { StickConsole } from "../parts/console.js";
import { evidence, liveView } from "../parts/evidence.js";
import { recentHands } from "../parts/hands.js";
import { html } from "../parts/html.js";
import { recallKey } from "../parts/recall.js";
import { throwCard } from "../parts/throw_card.js";
import { workPanel } from "../parts/work.js";

const ROLLS_SHOWN = 12;

export class StickView {
  #station;
  #console;
  #recall;

  /** @param {Station} station */
  constructor(station) {
    this.#station = station;
    this.#console = new StickConsole(station);
    this.#recall = new Recall(station.table);
  }

  /** @param {State} state */
  update(state) {
    // A throw that waits must be answered, so it takes the screen back.
    if (state.proposal) this.#recall.putAway();
    this.#recall.update(state);
    this.#console.update();
  }

  /** @param {string} key */
  buttonFor(key) {
    return this.#console.buttonFor(key);
  }

  /** @param {State} state */
  render(state) {
    const { table } = this.#station;
    const shown = this.#recall.over(state);
    const isCentre = (/** @type {string} */ bet) => table.layout.bets[bet]?.section === "centre";
    const centreBets = workPanel(table, shown, {
      scope: { area: (step) => isCentre(step.area), keyed: isCentre },
      whenIdle: say("dealer_work.no_centre_bets"),
      recall: this.#recall,
      hidden: Boolean(state.proposal),
    });
    const offersRecall = state.last && !state.proposal && !state.sheet;
    return html`
      <div class="stick">
        ${throwCard(shown, "large")}
        <div class="lower">
          ${centreBets}${liveView(table)}${evidence(this.#station)}
          ${offersRecall && recallKey(this.#recall, state)}
        </div>
        ${recentHands(state.recent.slice(-ROLLS_SHOWN), totalOf)}
        ${this.#console.render(state)}
      </div>
    `;
  }
}
