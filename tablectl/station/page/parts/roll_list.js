// Draws the boxman's list of rolls, with as many on a page as there is room for.

/** @import { Station } from "../dialogs/stack.js" */
/** @import { RollPage } from "../logic/roll_pages.js" */
/** @import { ListedRoll, State } from "../payloads.js" */
/** @import { Html } from "./html.js" */

import { openRollPicture } from "../dialogs/pictures.js";
import { openAmendment } from "../dialogs/take_back.js";
import { say } from "../logic/language.js";
import { RollPages } from "../logic/roll_pages.js";
import { howItHappened, whatHappened } from "../logic/roll_words.js";
import { timeOfDay } from "./clock.js";
import { button, idle } from "./controls.js";
import { die } from "./dice.js";
import { keepFitted } from "./fit.js";
import { classes, html } from "./html.js";

// This must equal the height of `#rolls li` in the style sheet.
const ROW_HEIGHT_REM = 4.6;

export class RollList {
  #station;
  #pages;
  #rowsThatFit = 1;

  /** @param {Station} station */
  constructor(station) {
    this.#station = station;
    this.#pages = new RollPages((command) => station.table.ask(command));
  }

  /**
   * The room is measured before a redraw, and that redraw or a turn of the screen may change it.
   * @param {HTMLElement | null} list
   */
  #watchRoom = (list) => {
    if (list) new ResizeObserver(this.#station.redraw).observe(list);
  };

  /** @param {State} state */
  update(state) {
    const list = document.getElementById("rolls");
    if (list) {
      const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
      this.#rowsThatFit = Math.max(1, Math.floor(list.clientHeight / (ROW_HEIGHT_REM * rem)));
    }
    const { stale, known } = this.#station.table;
    this.#pages.follow({ ...state, remark: known.remark }, this.#rowsThatFit, Boolean(stale));
  }

  /** @param {Html} otherKeys They share the row of its own keys. */
  render(otherKeys) {
    const { page } = this.#pages;
    return html`
      <section class="panel roll-list">
        <div class="row">
          <h3>${say("dealer_box.rolls")}</h3>${otherKeys}
          ${pageKeys(this.#pages)}
        </div>
        <ol id="rolls" ref=${this.#watchRoom}>${page && this.#rows(page)}</ol>
      </section>
    `;
  }

  /** @param {RollPage} page */
  #rows({ rows }) {
    if (rows.length === 0) return idle(say("dealer_box.no_rolls"));
    return rows.slice(0, this.#rowsThatFit).map((row) => this.#row(row));
  }

  /** @param {RollPage["rows"][number]} row */
  #row({ roll, voided, amendedBy }) {
    const { seq, type, at, dice, picture } = roll;
    const happened = whatHappened(roll, this.#station.table);
    const what = voided ? say("dealer_box.void_was", { what: happened }) : happened;
    const how = amendedBy
      ? say("dealer_box.amended_by", { event: amendedBy })
      : howItHappened(roll);
    const stands = !voided && (type === "roll" || type === "correct");
    return html`
      <li key=${seq} id="roll-${seq}" class=${classes({ [type]: true, voided })}>
        <div class="when"><b>${seq}</b><small>${timeOfDay(at, { seconds: true })}</small></div>
        <div class="dice">${dice?.map(die)}</div>
        <div class="what">
          <b class="fit" ref=${keepFitted}>${what}</b><small>${how}</small>
        </div>
        <div class="row">
          ${picture && this.#pictureButton(roll, picture)}${stands && this.#amendButton(roll)}
          ${(type === "note" || type === "adjust") && this.#readButton(seq, what, how)}
        </div>
      </li>
    `;
  }

  /**
   * A row has room for only the first few words.
   * @param {number} seq
   * @param {string} title
   * @param {string} words
   */
  #readButton(seq, title, words) {
    const body = () => html`<p id="remark">${words}</p>`;
    const onPress = () => this.#station.dialogs.open({ title, size: "medium", body });
    return button(say("dealer_box.read"), { id: `read-${seq}`, onPress });
  }

  /** @param {ListedRoll} roll */
  #amendButton(roll) {
    const onPress = () => openAmendment(this.#station, roll);
    return button(say("dealer_box.amend"), { id: `amend-${roll.seq}`, onPress });
  }

  /**
   * @param {ListedRoll} roll
   * @param {number} picture
   */
  #pictureButton(roll, picture) {
    const onPress = () => openRollPicture(this.#station, roll, picture);
    const label = roll.held ? say("keeping.held") : say("dealer_box.picture");
    return button(label, { id: `picture-${roll.seq}`, look: "look", onPress });
  }
}

/**
 * @param {RollPages} pages
 * @param {string} [prefix] It sets their ids apart, where a page has two lists.
 */
export function pageKeys(pages, prefix = "") {
  return [
    button(say("dealer_box.newer"), {
      id: `${prefix}newer`,
      repeats: true,
      disabled: !pages.page?.hasNewer,
      onPress: () => pages.showNewer(),
    }),
    button(say("dealer_box.older"), {
      id: `${prefix}older`,
      repeats: true,
      disabled: !pages.page?.hasOlder,
      onPress: () => pages.showOlder(),
    }),
  ];
}
