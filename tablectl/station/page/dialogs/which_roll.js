// The roll that a note or an adjustment is about.

/** @import { ListedRoll } from "../payloads.js" */
/** @import { Dialog, Station } from "./stack.js" */

import { say } from "../logic/language.js";
import { RollPages } from "../logic/roll_pages.js";
import { whatHappened } from "../logic/roll_words.js";
import { button } from "../parts/controls.js";
import { html } from "../parts/html.js";
import { pageKeys } from "../parts/roll_list.js";

const ROLLS_ON_A_PAGE = 8;
const CAN_BE_NAMED = ["roll", "correct", "no_roll"];

export class WhichRoll {
  #station;
  /** @type {ListedRoll | null} */
  #chosen = null;

  /** @param {Station} station */
  constructor(station) {
    this.#station = station;
  }

  get seq() {
    return this.#chosen?.seq ?? null;
  }

  render() {
    const label = this.#chosen ? nameOf(this.#chosen) : say("dealer_box.name_a_roll");
    const pressed = Boolean(this.#chosen);
    return button(label, { id: "which-roll", pressed, onPress: () => this.#open() });
  }

  #open() {
    const { table, dialogs } = this.#station;
    const pages = new RollPages((command) => table.ask(command));
    // The list is of this moment, so that a new roll cannot move it under a finger.
    const { state } = table;

    /** @param {ListedRoll | null} roll */
    const choose = (roll) => {
      this.#chosen = roll;
      dialogs.close(dialog);
    };
    /** @param {{roll: ListedRoll}} row */
    const rollKey = ({ roll }) =>
      button(html`<b>${nameOf(roll)}</b><small>${whatHappened(roll, table)}</small>`, {
        id: `about-${roll.seq}`,
        disabled: !CAN_BE_NAMED.includes(roll.type),
        pressed: roll.seq === this.seq,
        onPress: () => choose(roll),
      });

    /** @type {Dialog} */
    const dialog = {
      title: say("dealer_box.which_roll"),
      update: () => pages.follow(state, ROLLS_ON_A_PAGE, Boolean(table.stale)),
      body: () => html`
        <div class="column">
          <div class="picker about">${pages.page?.rows.map(rollKey)}</div>
          <div class="row">${pageKeys(pages, "about-")}</div>
        </div>
      `,
      actions: () =>
        button(say("dealer_box.about_no_roll"), { id: "about-none", onPress: () => choose(null) }),
    };
    dialogs.open(dialog);
  }
}

/** @param {ListedRoll} roll */
function nameOf({ seq, dice }) {
  return dice ? say("dealer_box.roll_with_dice", { roll: seq, dice }) : String(seq);
}
