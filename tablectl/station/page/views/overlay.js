// The players' display of any game, for laying over a video in a program such as OBS.

/** @import { Station } from "../dialogs/stack.js" */
/** @import { State } from "../payloads.js" */
import { totalOf } from "../logic/hands.js";
import { bonusLine } from "../parts/bonus.js";
import { recentHands } from "../parts/hands.js";
import { html } from "../parts/html.js";
import { throwCard } from "../parts/throw_card.js";

export class OverlayView {
  #table;

  /** @param {Station} station */
  constructor({ table }) {
    this.#table = table;
  }

  /** @param {State} state */
  render(state) {
    return html`
      <div class="overlay">
        ${bonusLine(state, this.#table.layout)} ${recentHands(state.recent, totalOf)}
        ${throwCard(this.#table, state, "strip")}
      </div>
    `;
  }
}
