// Barbudi, as its players see it.

/** @import { Station } from "../dialogs/stack.js" */
/** @import { BarbudiState } from "../payloads.js" */

import { html } from "../parts/html.js";
import { ring } from "../parts/ring.js";
import { roundMoney } from "../parts/round_money.js";
import { throwCard } from "../parts/throw_card.js";

export class BarbudiPlayersView {
  #table;

  /** @param {Station} station */
  constructor({ table }) {
    this.#table = table;
  }

  /** @param {BarbudiState} state */
  render(state) {
    return html`
      <div class="barbudi watching">
        ${throwCard(state, "compact")}${ring(state)}${roundMoney(this.#table, state)}
      </div>
    `;
  }
}
