// The players' display of craps. It has nothing to press.

/** @import { Station } from "../dialogs/stack.js" */
/** @import { Html } from "../parts/html.js" */
/** @import { CrapsState, RecentRoll, State } from "../payloads.js" */

import { totalOf } from "../logic/hands.js";
import { say } from "../logic/language.js";
import { bonusTile, bonusTiles, shortLabel } from "../parts/bonus.js";
import { die } from "../parts/dice.js";
import { keepFitted } from "../parts/fit.js";
import { recentHands } from "../parts/hands.js";
import { html } from "../parts/html.js";
import { throwCard } from "../parts/throw_card.js";
import { totalsChart } from "../parts/totals.js";

export class PlayersView {
  #table;

  /** @param {Station} station */
  constructor({ table }) {
    this.#table = table;
  }

  /** @param {CrapsState} state */
  render(state) {
    return html`
      <div class="players">
        ${throwCard(this.#table, state, "large")}
        <div class="facts">${rollsInHand(state)}${longestHand(state)}${this.#limits()}</div>
        ${this.#board(state)}${totalsChart(state)}
        ${history(state)}
      </div>
    `;
  }

  /** @param {CrapsState} state */
  #board(state) {
    const { layout } = this.#table;
    const others = Object.entries(state.progress ?? {}).filter(([bet]) => bet !== "hot_dice");
    return html`
      <section id="board" class="panel board fit" ref=${keepFitted}>
        ${this.#pointsMade(state)}${bonusTiles(others, layout)}
      </section>
    `;
  }

  /**
   * Players follow the points made, even where no bet rides on them.
   * @param {CrapsState} state
   */
  #pointsMade({ hand, progress }) {
    const { layout } = this.#table;
    const has = hand.points_made;
    const count = has.length;
    if (progress?.hot_dice) {
      const title = say("players.bet_points", { bet: shortLabel("hot_dice", layout), count });
      return bonusTile("points", title, progress.hot_dice);
    }
    const needs = layout.points.filter((point) => !has.includes(point));
    const made = { so_far: count, of: layout.points.length, has, needs, completed_by: [] };
    return bonusTile("points", say("players.points", { count }), made);
  }

  #limits() {
    const { minimum, maximum, odds, points } = this.#table.layout;
    // A sign says "3-4-5×" where the points differ, and "2×" where they are all the same.
    const rising = points.filter((point) => point < 7).map((point) => odds[point]);
    const multiples = [...new Set(rising)].join("-");
    const range = `${this.#table.money(minimum)} – ${this.#table.money(maximum)}`;
    return fact(
      "limits",
      say("players.limits_and_odds", { multiples }),
      html`<strong>${range}</strong>`,
    );
  }
}

/** @param {State} state */
export function history({ recent }) {
  return html`
    <section class="panel history">
      <h3>${say("players.rolls")}</h3>
      ${recentHands(recent, totalAndDice)}
    </section>
  `;
}

/** @param {CrapsState} state */
function rollsInHand({ hand }) {
  const unit = hand.rolls === 1 ? say("players.one_roll") : say("players.many_rolls");
  return fact("hand", say("players.this_hand"), html`<b>${hand.rolls}</b><span>${unit}</span>`);
}

/** @param {CrapsState} state */
function longestHand({ hand, night }) {
  const rolls = Math.max(hand.rolls, night?.longest_hand ?? 0);
  return fact("longest", say("players.longest_hand"), html`<b>${rolls}</b>`);
}

/** @param {RecentRoll} roll */
function totalAndDice(roll) {
  return html`<b>${totalOf(roll)}</b>${roll.dice.map(die)}`;
}

/**
 * @param {string} id
 * @param {string} title
 * @param {Html} body
 */
function fact(id, title, body) {
  return html`<section id=${id} class="panel fact"><h3>${title}</h3>${body}</section>`;
}
