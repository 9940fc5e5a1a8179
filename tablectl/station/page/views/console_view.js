// What the views that answer throws share: the console, and calling back earlier sums.

/** @import { Station } from "../dialogs/stack.js" */
/** @import { State } from "../payloads.js" */

import { Recall } from "../logic/recall.js";
import { StickConsole } from "../parts/console.js";

export class ConsoleView {
  /** @param {Station} station */
  constructor(station) {
    this.station = station;
    this.console = new StickConsole(station);
    this.recall = new Recall(station.table);
  }

  /** @param {State} state */
  update(state) {
    // A throw that waits must be answered, so it takes the screen back.
    if (state.proposal) this.recall.putAway();
    this.recall.update(state);
    this.console.update();
  }

  /** @param {string} key */
  buttonFor(key) {
    return this.console.buttonFor(key);
  }
}
