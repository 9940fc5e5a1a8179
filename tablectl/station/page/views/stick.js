// The stickman's view of craps.

/** @import { Station } from "../dialogs/stack.js" */
/** @import { State } from "../payloads.js" */

import { totalOf } from "../logic/hands.js";
import { StickConsole } from "../parts/console.js";
import { evidence, liveView } from "../parts/evidence.js";
import { recentHands } from "../parts/hands.js";
import { html } from "../parts/html.js";
import { throwCard } from "../parts/throw_card.js";
import { workPanel } from "../parts/work.js";

const ROLLS_SHOWN = 12;

export class StickView {
  #station;
  #console;

  /** @param {Station} station */
  constructor(station) {
    this.#station = station;
    this.#console = new StickConsole(station);
  }

  update() {
    this.#console.update();
  }

  /** @param {string} key */
  buttonFor(key) {
    return this.#console.buttonFor(key);
  }

  /** @param {State} state */
  render(state) {
    const { table } = this.#station;
    const centreBets = workPanel(table, {
      scope: { includes: (area) => area.section === "centre" },
      whenIdle: "No centre bets to work",
      hidden: Boolean(state.proposal),
    });
    return html`
      <div class="stick">
        ${throwCard(state, "large")}
        <div class="lower">${centreBets}${liveView(table)}${evidence(this.#station)}</div>
        ${recentHands(state.recent.slice(-ROLLS_SHOWN), totalOf)}
        ${this.#console.render(state)}
      </div>
    `;
  }
}
