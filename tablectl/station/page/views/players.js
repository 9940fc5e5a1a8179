// The players' display of craps. It has nothing to press.

/** @import { Station } from "../dialogs/stack.js" */
/** @import { Html } from "../parts/html.js" */
/** @import { CrapsState, RecentRoll, State } from "../payloads.js" */

import { isCrapless } from "../logic/felt.js";
import { totalOf } from "../logic/hands.js";
import { say } from "../logic/language.js";
import { die } from "../parts/dice.js";
import { recentHands } from "../parts/hands.js";
import { classes, html } from "../parts/html.js";
import { throwCard } from "../parts/throw_card.js";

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
        <div class="facts">${rollsInHand(state)}${this.#pointsMade(state)}${this.#limits()}</div>
        ${history(state)}
      </div>
    `;
  }

  /** @param {CrapsState} state */
  #pointsMade({ hand }) {
    const made = hand.points_made;
    const count = made.length;
    const { layout } = this.#table;
    // The players call it Hot Dice, and the panel has no room for its whole name.
    const bet = layout.bets.hot_dice?.label.replace(/ Champion$/, "");
    const title = bet
      ? say("players.bet_points", { bet, count })
      : say("players.points", { count });
    const points = layout.points.map(
      (point) => html`<li class=${classes({ made: made.includes(point) })}>${point}</li>`,
    );
    return fact(
      "points",
      title,
      html`<ol class=${classes({ ten: isCrapless(layout) })}>${points}</ol>`,
    );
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
