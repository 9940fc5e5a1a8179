// The players' display of Barbudi. It has nothing to press.

/** @import { Station } from "../dialogs/stack.js" */
/** @import { BarbudiState, RecentRoll, Wager } from "../payloads.js" */

import { say } from "../logic/language.js";
import { die } from "../parts/dice.js";
import { keepFitted } from "../parts/fit.js";
import { html } from "../parts/html.js";
import { ring } from "../parts/ring.js";
import { throwCard } from "../parts/throw_card.js";

/** @type {Partial<Record<RecentRoll["outcome"], {side: string, mark: string}>>} */
const DECISIONS = {
  shooter_wins: { side: "shooter", mark: "players.shooter_mark" },
  fader_wins: { side: "fader", mark: "players.fader_mark" },
  shooter_wins_half: { side: "shooter", mark: "players.shooter_half_mark" },
  fader_wins_half: { side: "fader", mark: "players.fader_half_mark" },
};

export class BarbudiPlayersView {
  #table;

  /** @param {Station} station */
  constructor({ table }) {
    this.#table = table;
  }

  /** @param {BarbudiState} state */
  render(state) {
    const nothingIsBet = state.stake === null && state.wagers.length === 0;
    const settled = nothingIsBet && state.dues.length > 0 && !this.#table.workIsWithheld;
    return html`
      <div class="watched-barbudi">
        ${throwCard(state, "compact")}${ring(state)}
        <section id="money" class="panel at-stake fit" ref=${keepFitted}>
          ${settled ? this.#results(state) : this.#bets(state)}
        </section>
        ${this.#limits()}
        <section class="panel history">
          <h3>${say("players.throws")}</h3>
          <div id="recent" class="recent"><ol class="hand">${state.recent.map(pastThrow)}</ol></div>
        </section>
      </div>
    `;
  }

  /** @param {BarbudiState} state */
  #results({ dues }) {
    const rows = dues.map(({ player, pay, take }) => {
      const net = pay - take;
      const sum = `${net < 0 ? "−" : "+"}${this.#table.money(net)}`;
      return html`<li class=${net < 0 ? "take" : "pay"}><i>${player}</i><b>${sum}</b></li>`;
    });
    return html`<h3>${say("players.results")}</h3><ul>${rows}</ul>`;
  }

  /** @param {BarbudiState} state */
  #bets({ phase, stake, two_shot, uncovered, wagers }) {
    if (phase === "draw") return html`<p>${say("players.draw")}</p>`;
    const covers = wagers.filter((wager) => wager.kind === "cover");
    const sideBets = wagers.filter((wager) => wager.kind === "side_bet");
    const staked = stake === null ? "–" : this.#table.money(stake);
    const open = phase === "betting" && uncovered > 0;
    return [
      row("stake", two_shot ? say("players.two_shot") : say("players.stake"), staked),
      open && row("uncovered", say("players.open"), this.#table.money(uncovered)),
      this.#total("covers", say("players.covers", { count: covers.length }), covers),
      this.#total("side-bets", say("players.side_bets", { count: sideBets.length }), sideBets),
    ];
  }

  /**
   * @param {string} id
   * @param {string} words
   * @param {Wager[]} wagers
   */
  #total(id, words, wagers) {
    const cents = wagers.reduce((sum, wager) => sum + wager.amount, 0);
    return wagers.length > 0 && row(id, words, this.#table.money(cents));
  }

  #limits() {
    const { cut } = this.#table.layout;
    return html`
      <section id="limits" class="panel fact">
        <h3>${say("players.limits_and_cut", { cut })}</h3>
        <strong>${this.#range()}</strong>
      </section>
    `;
  }

  #range() {
    const { barbudi_minimum, barbudi_maximum } = this.#table.layout;
    const least = barbudi_minimum && this.#table.money(barbudi_minimum);
    const most = barbudi_maximum && this.#table.money(barbudi_maximum);
    if (least && most) return `${least} – ${most}`;
    if (least) return say("players.from", { least });
    return most ? say("players.up_to", { most }) : say("players.no_limit");
  }
}

/** @param {RecentRoll} roll */
function pastThrow({ outcome, dice }) {
  const decision = DECISIONS[outcome];
  const mark = decision ? say(decision.mark) : "·";
  return html`<li class=${decision?.side}><b>${mark}</b>${dice.map(die)}</li>`;
}

/**
 * @param {string} id
 * @param {string} words
 * @param {string} sum
 */
function row(id, words, sum) {
  return html`<p id=${id}><span>${words}</span><b>${sum}</b></p>`;
}
