// The base dealer's view of craps.

/** @import { Station } from "../dialogs/stack.js" */
/** @import { Scope } from "../logic/work.js" */
/** @import { CrapsState, Due } from "../payloads.js" */

import { CrapsBetDialog } from "../dialogs/craps_bet.js";
import { openPayout } from "../dialogs/payout.js";
import { POSITIONS } from "../logic/numbers.js";
import { button, picker } from "../parts/controls.js";
import { felt } from "../parts/felt.js";
import { classes, html } from "../parts/html.js";
import { Ladder } from "../parts/ladder.js";
import { throwCard } from "../parts/throw_card.js";
import { workPanel } from "../parts/work.js";

/** @typedef {"ladder" | "bets"} Tab */

/** @type {{value: Tab, label: string}[]} */
const TABS = [
  { value: "ladder", label: "Ladder" },
  { value: "bets", label: "Bets" },
];

export class BaseView {
  #station;
  #ladder;
  /**
   * It is null until the dealer picks a tab or someone keys in a bet.
   * @type {Tab | null}
   */
  #tab = null;
  /** @type {number | null} */
  #player = null;

  /** @param {Station} station */
  constructor(station) {
    this.#station = station;
    this.#ladder = new Ladder(station);
  }

  /** @param {CrapsState} state */
  update(state) {
    if (Object.keys(state.bets).length > 0) this.#tab ??= "bets";
    this.#ladder.update(state);
  }

  /** @param {CrapsState} state */
  render(state) {
    const { table } = this.#station;
    const onBets = this.#tab === "bets";
    const tabs = picker("tab", TABS, this.#tab ?? "ladder", (tab) => this.#pickTab(tab));
    const positions = POSITIONS.map((position) => this.#positionKey(position, state));
    return html`
      <div class="base">
        ${throwCard(state, "strip")}
        ${felt(table, state, this.#player, (bets) => this.#touchZone(bets))}
        ${workPanel(table, { scope: this.#scope(state), whenIdle: "Nothing to take or pay" })}
        <div class="tools">${tabs}${this.#ladder.renderButtons(onBets)}</div>
        <section class="panel under">
          ${this.#ladder.render(onBets)}
          <div class="positions" hidden=${!onBets}>${positions}</div>
        </section>
      </div>
    `;
  }

  /**
   * The stickman clears the centre's losers, so they are left out unless keyed bets were decided.
   * @param {CrapsState} state
   * @returns {Scope}
   */
  #scope({ dues }) {
    return {
      includes: (area) => area.section !== "centre" || area.do === "pay" || dues.length > 0,
      player: this.#player,
    };
  }

  /** @param {Tab} tab */
  #pickTab(tab) {
    this.#tab = tab;
    this.#player = null;
  }

  /** @param {string[]} bets */
  #touchZone(bets) {
    const { table, dialogs } = this.#station;
    if (this.#player) {
      dialogs.open(new CrapsBetDialog(this.#station, this.#player, bets));
    } else if (this.#tab === "bets") {
      table.showNotice("Choose a position first.");
    } else {
      openPayout(this.#station, bets);
    }
  }

  /**
   * @param {number} position
   * @param {CrapsState} state
   */
  #positionKey(position, { dues, bets, players }) {
    const due = dues.find(({ player }) => player === position);
    const chosen = position === this.#player;
    const label = html`<b>${position}${position in bets && "•"}</b>${due && this.#sum(due)}`;
    return button(label, {
      id: `position-${position}`,
      look: classes({ empty: !players.includes(position) }),
      pressed: chosen,
      onPress: () => (this.#player = chosen ? null : position),
    });
  }

  /** @param {Due} due */
  #sum({ pay, take }) {
    const { table } = this.#station;
    if (table.workIsWithheld) return null;
    if (pay > 0) return html`<small class="pay">${table.money(pay)}</small>`;
    return take > 0 && html`<small class="take">−${table.money(take)}</small>`;
  }
}
