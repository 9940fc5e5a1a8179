// The players' display of Barbudi. It has nothing to press.

/** @import { Station } from "../dialogs/stack.js" */
/** @import { BarbudiState, RecentRoll } from "../payloads.js" */

import { say } from "../logic/language.js";
import { die } from "../parts/dice.js";
import { html } from "../parts/html.js";
import { ring } from "../parts/ring.js";
import { roundMoney } from "../parts/round_money.js";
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
    return html`
      <div class="barbudi watching">
        ${throwCard(this.#table, state, "compact")}${ring(state)}${roundMoney(this.#table, state)}
        ${this.#limits()}
        <section class="panel history">
          <h3>${say("players.throws")}</h3>
          <div id="recent" class="recent"><ol class="hand">${state.recent.map(pastThrow)}</ol></div>
        </section>
      </div>
    `;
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
