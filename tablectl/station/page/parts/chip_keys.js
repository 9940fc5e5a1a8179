// Keys a player's craps bets in a touch or two. The table says what each chip comes to on each bet.

/** @import { Station } from "../dialogs/stack.js" */
/** @import { Command, Reply } from "../payloads.js" */

import { betPicker } from "../dialogs/bet_picker.js";
import { commit } from "../dialogs/commit.js";
import { CrapsBetDialog } from "../dialogs/craps_bet.js";
import { labelOf } from "../logic/areas.js";
import { say } from "../logic/language.js";
import { button } from "./controls.js";
import { html } from "./html.js";

/** @typedef {"pad" | "last" | "press" | number} Tool A number is one of the layout's chip keys. */

const SPREADS = ["inside", "across"];

export class ChipKeys {
  #station;
  /** @type {Tool} */
  #tool = "pad";
  #lastTyped = 0;
  /** @type {Promise<Reply | null>} */
  #sending = Promise.resolve(null);
  /** @type {Set<string>} */
  #unanswered = new Set();

  /** @param {Station} station */
  constructor(station) {
    this.#station = station;
  }

  /** @param {number} player */
  render(player) {
    const { table } = this.#station;
    const { chip_keys, spreads } = table.layout;
    const last = this.#lastTyped ? table.money(this.#lastTyped) : say("dealer_bets.last");
    return html`
      <div class="chip-keys">
        ${chip_keys.map((cents, index) => this.#toolKey(index, table.money(cents)))}
        ${this.#toolKey("last", last)}
        ${this.#toolKey("pad", say("dealer_bets.other"))}
        ${this.#toolKey("press", say("dealer_bets.press"))}
        ${this.#commandKey("same-bet", say("dealer_bets.same_bet"), { cmd: "same_bet", player })}
        ${this.#commandKey("full-odds", say("dealer_bets.full_odds"), { cmd: "full_odds", player })}
        ${SPREADS.filter((name) => name in spreads).map((name) => this.#spreadKey(player, name))}
      </div>
    `;
  }

  /**
   * Uses the chosen tool on a zone. Where that could mean several bets, the dealer picks one.
   * @param {number} player
   * @param {string[]} bets
   */
  touch(player, bets) {
    const { table, dialogs } = this.#station;
    const up = table.state.bets?.[player] ?? {};
    const choices = this.#tool === "press" ? bets.filter((bet) => up[bet]) : this.#usual(bets);
    const stake = (/** @type {string} */ bet) =>
      this.#send({ cmd: "bet", player, bet, amount: this.#stakeFor(player, bet) });
    if (this.#tool === "pad" || choices.length === 0) {
      this.openPad(player, bets);
    } else if (choices.length === 1) {
      stake(choices[0]);
    } else {
      dialogs.open({
        title: say("dealer_bets.player", { player }),
        size: "medium",
        body: () => html`<div class="column">${betPicker(table.layout, choices, "", stake)}</div>`,
      });
    }
  }

  /**
   * @param {number} player
   * @param {string[]} bets
   */
  openPad(player, bets) {
    const onTyped = (/** @type {number} */ cents) => (this.#lastTyped = cents);
    this.#station.dialogs.open(new CrapsBetDialog(this.#station, player, bets, onTyped));
  }

  /**
   * A zone lists first the bet that players most often make on it, unless its bets are all alike.
   * @param {string[]} bets
   */
  #usual(bets) {
    const zone = this.#station.table.layout.zones.find((each) => each.bets.includes(bets[0]));
    return zone?.kind === "mixed" ? bets : bets.slice(0, 1);
  }

  /**
   * @param {number} player
   * @param {string} bet
   */
  #stakeFor(player, bet) {
    const { layout, state } = this.#station.table;
    if (typeof this.#tool === "number") return layout.bets[bet].chip_stakes[this.#tool];
    return this.#tool === "press" ? 2 * (state.bets?.[player]?.[bet] ?? 0) : this.#lastTyped;
  }

  /**
   * A quick dealer may touch the next area before the table has answered, so touches wait in turn.
   * @param {Command} command
   */
  #send(command) {
    // A press doubles whatever is up, so it lasts for one touch.
    if (this.#tool === "press") this.#tool = "pad";
    const touch = JSON.stringify(command);
    if (this.#unanswered.has(touch)) return;
    this.#unanswered.add(touch);
    const seen = this.#station.dialogs.seen;
    this.#sending = this.#sending.then(async (before) => {
      // The next command would wipe a refusal off the screen, so those behind one are dropped.
      const reply = before ?? (await commit(this.#station, { ...command, seen }));
      this.#unanswered.delete(touch);
      return reply.ok || this.#unanswered.size === 0 ? null : reply;
    });
  }

  /**
   * @param {Tool} tool
   * @param {string} label
   */
  #toolKey(tool, label) {
    return button(label, {
      id: `chip-${tool}`,
      pressed: tool === this.#tool,
      disabled: tool === "last" && !this.#lastTyped,
      onPress: () => (this.#tool = tool),
    });
  }

  /**
   * @param {string} id
   * @param {string} label
   * @param {Command} command
   */
  #commandKey(id, label, command) {
    return button(label, { id, onPress: () => this.#send(command) });
  }

  /**
   * @param {number} player
   * @param {string} bet
   */
  #spreadKey(player, bet) {
    const { layout } = this.#station.table;
    const tool = this.#tool;
    const onPress = () =>
      typeof tool === "number"
        ? this.#send({ cmd: "spread", player, bet, amount: layout.spread_stakes[bet][tool] })
        : this.openPad(player, [bet]);
    return button(labelOf(bet, layout), { id: `spread-${bet}`, onPress });
  }
}
