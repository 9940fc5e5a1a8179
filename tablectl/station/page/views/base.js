// The base dealer's view of craps.

/** @import { Station } from "../dialogs/stack.js" */
/** @import { Html } from "../parts/html.js" */
/** @import { CrapsState, Due, Step } from "../payloads.js" */

import { openPayout } from "../dialogs/payout.js";
import { undoKey } from "../dialogs/undo.js";
import { say } from "../logic/language.js";
import { POSITIONS } from "../logic/numbers.js";
import { Recall } from "../logic/recall.js";
import { stepsIn } from "../logic/work.js";
import { bonusLine } from "../parts/bonus.js";
import { ChipKeys } from "../parts/chip_keys.js";
import { button, picker } from "../parts/controls.js";
import { felt } from "../parts/felt.js";
import { keepWhole } from "../parts/fit.js";
import { classes, html } from "../parts/html.js";
import { Ladder } from "../parts/ladder.js";
import { recallKey } from "../parts/recall.js";
import { throwCard } from "../parts/throw_card.js";
import { workPanel } from "../parts/work.js";

/** @typedef {"ladder" | "bets"} Tab */

export class BaseView {
  #station;
  #ladder;
  #chips;
  #recall;
  /**
   * It is null until the dealer picks a tab or someone keys in a bet.
   * @type {Tab | null}
   */
  #tab = null;
  /** @type {number | null} */
  #player = null;
  // A roll folds the chip keys away, so that its work has their room and no stray touch is a bet.
  #chipsAreOut = false;
  /** @type {number | undefined} */
  #lastSeq;

  /** @param {Station} station */
  constructor(station) {
    this.#station = station;
    this.#ladder = new Ladder(station);
    this.#chips = new ChipKeys(station);
    this.#recall = new Recall(station.table);
  }

  /** @param {CrapsState} state */
  update(state) {
    if (Object.keys(state.bets).length > 0) this.#tab ??= "bets";
    if (state.last?.seq !== this.#lastSeq) this.#chipsAreOut = false;
    this.#lastSeq = state.last?.seq;
    this.#recall.update(state);
    this.#ladder.update(this.#recall.over(state), this.#withheld);
  }

  /** @param {CrapsState} live */
  render(live) {
    const { table } = this.#station;
    const state = this.#recall.over(live);
    const onBets = this.#tab === "bets";
    const positions = POSITIONS.map((position) => this.#positionKey(position, state));
    const work = workPanel(table, state, {
      scope: { area: isBaseDealers },
      whenIdle: say("dealer_work.nothing_to_do"),
      recall: this.#recall,
      player: this.#player,
      withStakes: this.#chipsAreOut,
    });
    return html`
      <div class=${classes({ base: true, keying: onBets })}>
        ${throwCard(table, state, "strip", { paying: true })}
        ${bonusLine(live, table.layout)}
        ${felt(table, state, this.#player, (bets) => this.#touchZone(bets, state))}
        <div class="beside">
          ${work}
          ${this.#player && this.#chipsAreOut && this.#chips.render(this.#player)}
          <div class="tools">
            ${this.#tabs()}${this.#ladder.renderButtons(onBets)}
            ${onBets && undoKey(this.#station, live)}${recallKey(this.#recall, live)}
          </div>
        </div>
        <section class="panel under">
          ${this.#ladder.render(onBets)}
          <div class="positions" hidden=${!onBets}>${positions}</div>
        </section>
      </div>
    `;
  }

  get #withheld() {
    return this.#station.table.workIsWithheld && !this.#recall.active;
  }

  #tabs() {
    /** @type {{value: Tab, label: string}[]} */
    const tabs = [
      { value: "ladder", label: say("dealer_bets.ladder") },
      { value: "bets", label: say("dealer_bets.bets") },
    ];
    return picker("tab", tabs, this.#tab ?? "ladder", (tab) => this.#pickTab(tab));
  }

  /** @param {Tab} tab */
  #pickTab(tab) {
    this.#tab = tab;
    this.#player = null;
  }

  /** @param {number} position */
  #pickPosition(position) {
    const putsAway = position === this.#player && this.#chipsAreOut;
    this.#player = putsAway ? null : position;
    this.#chipsAreOut = !putsAway;
  }

  /**
   * @param {string[]} bets
   * @param {CrapsState} shown
   */
  #touchZone(bets, shown) {
    if (this.#player && this.#chipsAreOut) {
      this.#chips.touch(this.#player, bets);
    } else if (this.#player) {
      this.#chips.openPad(this.#player, bets);
    } else if (this.#tab === "bets") {
      this.#station.table.showNotice(say("dealer_bets.choose_position"));
    } else {
      openPayout(this.#station, bets, stepsIn(shown));
    }
  }

  /**
   * @param {number} position
   * @param {CrapsState} state
   */
  #positionKey(position, { dues, bets, players }) {
    const due = dues.find(({ player }) => player === position);
    const label = html`<b>${position}${position in bets && "•"}</b>${due && this.#sums(due)}`;
    return button(label, {
      id: `position-${position}`,
      look: classes({ empty: !players.includes(position) }),
      pressed: position === this.#player,
      onPress: () => this.#pickPosition(position),
    });
  }

  /** @param {Due} due */
  #sums({ pay, take }) {
    const { table } = this.#station;
    if (this.#withheld) return null;
    /** @type {(look: string, words: string) => Html} */
    const sum = (look, words) =>
      html`<small key=${look} class="whole ${look}" ref=${keepWhole}><span>${words}</span></small>`;
    return [
      take > 0 && sum("take", `−${table.money(take)}`),
      pay > 0 && sum("pay", table.money(pay)),
    ];
  }
}

/**
 * The stickman clears the centre's losers, so they are left out unless they were keyed in.
 * @param {Step} step
 */
function isBaseDealers(step) {
  return step.section !== "centre" || step.do === "pay";
}
