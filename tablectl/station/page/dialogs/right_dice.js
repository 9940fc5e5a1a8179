// The dice as they really lay, and who really threw them.

/** @import { State } from "../payloads.js" */

import { say } from "../logic/language.js";
import { DIE_NAMES, FACES } from "../logic/numbers.js";
import { picker, playerOptions } from "../parts/controls.js";
import { die } from "../parts/dice.js";
import { html } from "../parts/html.js";

export class RightDice {
  /** @type {number | null} */
  thrower = null;
  struckOut = false;
  /** @type {(number | null)[]} */
  #faces;
  #state;
  #recorded;

  /**
   * @param {State} state
   * @param {readonly number[]} recorded These are the dice that are on record.
   * @param {readonly number[]} [chosen]
   */
  constructor(state, recorded, chosen = []) {
    this.#recorded = recorded;
    this.#state = state;
    this.#faces = recorded.map((_, index) => chosen[index] ?? null);
  }

  get dice() {
    const faces = this.#faces.filter((face) => face !== null);
    return faces.length === this.#faces.length ? faces : null;
  }

  strikeOut() {
    this.struckOut = true;
    this.#faces = this.#faces.map(() => null);
  }

  dicePickers() {
    return this.#faces.map((chosen, index) => {
      const options = FACES.map((face) => ({ value: face, label: die(face) }));
      return picker(`right-${DIE_NAMES[index]}`, options, chosen, (face) => {
        this.struckOut = false;
        this.#faces[index] = face;
      });
    });
  }

  /** Only a game in which the dice pass at every throw has a thrower. */
  throwerPicker() {
    if (this.#state.thrower === undefined) return null;
    const players = playerOptions(this.#state.players);
    return html`
      <h3>${say("dealer_box.thrower_if_wrong")}</h3>
      ${picker("player", players, this.thrower, (player) => this.#pickThrower(player))}
    `;
  }

  /**
   * Often only the thrower was wrong, so the dice stay as they are unless others have been chosen.
   * @param {number} player
   */
  #pickThrower(player) {
    this.thrower = player;
    if (this.struckOut || this.#faces.some(Boolean)) return;
    this.#faces = [...this.#recorded];
  }
}
