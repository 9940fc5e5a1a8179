// Barbudi, as its dealer and its players see it.

/** @import { Station } from "../dialogs/stack.js" */
/** @import { BarbudiState } from "../payloads.js" */

import { openCover, openDecline, openSideBet, openStake } from "../dialogs/barbudi_bets.js";
import { openSeating } from "../dialogs/players.js";
import { StickConsole } from "../parts/console.js";
import { button } from "../parts/controls.js";
import { evidence } from "../parts/evidence.js";
import { html } from "../parts/html.js";
import { ring } from "../parts/ring.js";
import { roundMoney } from "../parts/round_money.js";
import { throwCard } from "../parts/throw_card.js";

export class BarbudiDealerView {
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

  /** @param {BarbudiState} state */
  render(state) {
    const seats = button("Seats", { id: "seating", onPress: () => openSeating(this.#station) });
    return html`
      <div class="barbudi">
        ${throwCard(state, "compact")}
        ${ring(state)}
        ${roundMoney(this.#station.table, state)}
        ${evidence(this.#station)}
        <div class="wagers">${state.phase === "draw" ? seats : this.#bettingKeys(state)}</div>
        ${this.#console.render(state)}
      </div>
    `;
  }

  /** @param {BarbudiState} state */
  #bettingKeys(state) {
    const closed = state.phase !== "betting";
    const keys = [
      { id: "do-stake", label: "Stake", open: openStake, disabled: closed },
      { id: "do-cover", label: "Cover", open: openCover, disabled: closed || !state.uncovered },
      { id: "do-side-bet", label: "Side bet", open: openSideBet, disabled: closed },
      { id: "do-decline", label: "Decline", open: openDecline, disabled: closed },
    ];
    return keys.map(({ id, label, open, disabled }) =>
      button(label, { id, disabled, onPress: () => open(this.#station, state) }),
    );
  }
}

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
