// What the views that answer throws share: the console, and calling back earlier sums.

/** @import { Station } from "../dialogs/stack.js" */
/** @import { State } from "../payloads.js" */

import { Recall } from "../logic/recall.js";
import { StickConsole } from "../parts/console.js";

export class ConsoleView {
  #dice = "";

  /** @param {Station} station */
  constructor(station) {
    this.station = station;
    this.console = new StickConsole(station);
    this.recall = new Recall(station.table);
  }

  /** @param {State} state */
  update(state) {
    // Whoever calls the dice must see all that happens to them, so that takes the screen back.
    const dice = JSON.stringify([state.throw, state.last?.seq]);
    if (state.proposal || dice !== this.#dice) this.recall.putAway();
    this.#dice = dice;
    this.recall.update(state);
    this.console.update();
  }

  /** @param {string} key */
  buttonFor(key) {
    return this.console.buttonFor(key);
  }
}
