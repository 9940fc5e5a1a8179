// Keys in one player's stake on a craps bet or a spread of them, and calls it on or off.

/** @import { Command } from "../payloads.js" */
/** @import { Station } from "./stack.js" */

import { labelOf } from "../logic/areas.js";
import { spreadsOver } from "../logic/felt.js";
import { say } from "../logic/language.js";
import { TypedAmount } from "../logic/typing.js";
import { button } from "../parts/controls.js";
import { html } from "../parts/html.js";
import { betPicker } from "./bet_picker.js";
import { commit } from "./commit.js";
import { AMOUNT_KEYS, amountPad } from "./pads.js";

export class CrapsBetDialog {
  keys = { ...AMOUNT_KEYS, Enter: "set" };
  keepsUp = true;
  #table;
  #commit;
  #player;
  #bets;
  #onTyped;
  #bet = "";
  #skipPoint = false;
  #typed = new TypedAmount();

  /**
   * @param {Station} station
   * @param {number} player
   * @param {string[]} bets
   * @param {(cents: number) => unknown} onTyped It is told of a stake that is set from the pad.
   */
  constructor(station, player, bets, onTyped) {
    this.title = say("dealer_bets.player", { player });
    this.#onTyped = onTyped;
    this.#table = station.table;
    this.#commit = (/** @type {Command} */ command) => commit(station, command);
    this.#player = player;
    this.#bets = [...bets, ...spreadsOver(bets, station.table.layout)];
    this.#pick(bets.find((bet) => this.#stakeOn(bet) > 0) ?? bets[0]);
  }

  body() {
    const { layout, state } = this.#table;
    const stake = this.#stakeOn(this.#bet);
    const canBeOff = layout.bets[this.#bet]?.can_be_off;
    return html`
      <div class="column">
        ${betPicker(layout, this.#bets, this.#bet, (bet) => this.#pick(bet))}
        <p id="up" class="up">
          <b>${this.#whatIsUp()}</b>
          <small>${this.#smallPrint()}</small>
        </p>
        <div class="row" hidden=${!stake || !canBeOff}>${this.#callKeys()}</div>
        <div class="row" hidden=${!this.#pointIsInSpread()}>${this.#skipPointKey()}</div>
      </div>
      ${amountPad(this.#typed, state.currency)}
    `;
  }

  actions() {
    const stake = this.#stakeOn(this.#bet);
    return [
      button(say("dealer_bets.take_down"), {
        id: "take-down",
        look: "danger",
        disabled: !stake,
        onPress: () => this.#setStake(0),
      }),
      button(say("dealer_bets.press_twice"), {
        id: "press",
        disabled: !stake,
        onPress: () => this.#setStake(2 * stake),
      }),
      button(say("dealer_bets.set"), {
        id: "set",
        look: "go",
        disabled: !this.#typed.cents,
        onPress: () => {
          this.#onTyped(this.#typed.cents);
          this.#setStake(this.#typed.cents);
        },
      }),
    ];
  }

  #whatIsUp() {
    const stake = this.#stakeOn(this.#bet);
    if (!stake) return say("dealer_bets.nothing_up");
    const sum = this.#table.money(stake);
    const isOff = this.#table.state.off?.[this.#player]?.includes(this.#bet);
    return isOff ? say("dealer_bets.up_and_off", { sum }) : say("dealer_bets.up", { sum });
  }

  #smallPrint() {
    const { layout } = this.#table;
    if (this.#isSpread(this.#bet)) {
      const numbers = this.#betsIn(this.#bet).map((bet) => layout.bets[bet].number ?? "");
      return say("dealer_bets.spread_numbers", { spread: labelOf(this.#bet, layout), numbers });
    }
    const { minimum, maximum } = layout.bets[this.#bet];
    const kept = minimum === layout.minimum && this.#table.state.kept_minimums?.[this.#player];
    const least = this.#table.money(kept || minimum);
    if (!maximum) return say("dealer_bets.odds_limits", { least });
    return say("dealer_bets.limits", { least, most: this.#table.money(maximum) });
  }

  #pointIsInSpread() {
    const { layout, state } = this.#table;
    const bets = this.#isSpread(this.#bet) ? layout.spreads[this.#bet] : [];
    return bets.some((bet) => layout.bets[bet].number === state.point);
  }

  #skipPointKey() {
    return button(say("dealer_bets.not_the_point"), {
      id: "skip-point",
      pressed: this.#skipPoint,
      onPress: () => (this.#skipPoint = !this.#skipPoint),
    });
  }

  /** @param {string} bet */
  #isSpread(bet) {
    return Object.hasOwn(this.#table.layout.spreads, bet);
  }

  /** @param {string} bet */
  #betsIn(bet) {
    const { layout, state } = this.#table;
    if (!this.#isSpread(bet)) return [bet];
    const skipped = this.#skipPoint ? state.point : null;
    return layout.spreads[bet].filter((name) => layout.bets[name].number !== skipped);
  }

  #callKeys() {
    const player = this.#player;
    const bet = this.#bet;
    const called = this.#table.state.working?.[player]?.[bet] ?? null;
    const calls = [
      { id: "call-on", label: say("dealer_bets.call_on"), on: true },
      { id: "call-off", label: say("dealer_bets.call_off"), on: false },
      { id: "call-house", label: say("dealer_bets.call_house"), on: null },
    ];
    return calls.map(({ id, label, on }) =>
      button(label, {
        id,
        pressed: on === called,
        onPress: () => this.#commit({ cmd: "working", player, bet, on }),
      }),
    );
  }

  /** @param {string} bet */
  #stakeOn(bet) {
    const stakes = this.#table.state.bets?.[this.#player] ?? {};
    return this.#betsIn(bet).reduce((sum, name) => sum + (stakes[name] ?? 0), 0);
  }

  /** @param {string} bet */
  #pick(bet) {
    this.#bet = bet;
    this.#typed.suggest(this.#stakeOn(bet));
  }

  /** @param {number} amount */
  #setStake(amount) {
    const stake = { player: this.#player, bet: this.#bet, amount };
    if (this.#isSpread(this.#bet)) {
      this.#commit({ cmd: "spread", ...stake, skip_point: this.#skipPoint });
    } else {
      this.#commit({ cmd: "bet", ...stake });
    }
  }
}
