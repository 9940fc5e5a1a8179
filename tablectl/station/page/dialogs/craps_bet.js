// Keys in one player's stake on a craps bet, and calls it on or off.

/** @import { Station } from "./stack.js" */

import { TypedAmount } from "../logic/typing.js";
import { button } from "../parts/controls.js";
import { html } from "../parts/html.js";
import { betPicker } from "./bet_picker.js";
import { commitAsSeenNow } from "./commit.js";
import { AMOUNT_KEYS, amountPad } from "./pads.js";

const CALLS = [
  { id: "call-on", label: "On", on: true },
  { id: "call-off", label: "Off", on: false },
  { id: "call-house", label: "House", on: null },
];

export class CrapsBetDialog {
  keys = { ...AMOUNT_KEYS, Enter: "set" };
  #table;
  #commit;
  #player;
  #bets;
  #bet = "";
  #typed = new TypedAmount();

  /**
   * @param {Station} station
   * @param {number} player
   * @param {string[]} bets
   */
  constructor(station, player, bets) {
    this.title = `Player ${player}`;
    this.#table = station.table;
    this.#commit = commitAsSeenNow(station);
    this.#player = player;
    this.#bets = bets;
    this.#pick(bets.find((bet) => this.#stakeOn(bet) > 0) ?? bets[0]);
  }

  body() {
    const { layout, state } = this.#table;
    const { minimum, maximum, can_be_off } = layout.bets[this.#bet];
    const stake = this.#stakeOn(this.#bet);
    const most = maximum ? this.#table.money(maximum) : "the odds' limit";
    return html`
      <div class="column">
        ${betPicker(layout, this.#bets, this.#bet, (bet) => this.#pick(bet))}
        <p id="up" class="up">
          <b>${stake ? `${this.#table.money(stake)} up` : "Nothing up"}</b>
          <small>${this.#table.money(minimum)} to ${most}</small>
        </p>
        <div class="row" hidden=${!stake || !can_be_off}>${this.#callKeys()}</div>
      </div>
      ${amountPad(this.#typed, state.currency)}
    `;
  }

  actions() {
    const stake = this.#stakeOn(this.#bet);
    return [
      button("Take down", {
        id: "take-down",
        look: "danger",
        disabled: !stake,
        onPress: () => this.#setStake(0),
      }),
      button("Press ×2", {
        id: "press",
        disabled: !stake,
        onPress: () => this.#setStake(2 * stake),
      }),
      button("Set", {
        id: "set",
        look: "go",
        disabled: !this.#typed.cents,
        onPress: () => this.#setStake(this.#typed.cents),
      }),
    ];
  }

  #callKeys() {
    const player = this.#player;
    const bet = this.#bet;
    const called = this.#table.state.working?.[player]?.[bet] ?? null;
    return CALLS.map(({ id, label, on }) =>
      button(label, {
        id,
        pressed: on === called,
        onPress: () => this.#commit({ cmd: "working", player, bet, on }),
      }),
    );
  }

  /** @param {string} bet */
  #stakeOn(bet) {
    return this.#table.state.bets?.[this.#player]?.[bet] ?? 0;
  }

  /** @param {string} bet */
  #pick(bet) {
    this.#bet = bet;
    this.#typed.suggest(this.#stakeOn(bet));
  }

  /** @param {number} amount */
  #setStake(amount) {
    this.#commit({ cmd: "bet", player: this.#player, bet: this.#bet, amount });
  }
}
