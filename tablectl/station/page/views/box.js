// The boxman's view of either game.

/** @import { Station } from "../dialogs/stack.js" */
/** @import { State } from "../payloads.js" */

import { openDiceChange, openGameChange } from "../dialogs/changes.js";
import { openCounts } from "../dialogs/counts.js";
import { openLimits } from "../dialogs/limits.js";
import { openAdjustment, openNote } from "../dialogs/notes.js";
import { openPassDice, openSeating, openWhoseThrow } from "../dialogs/players.js";
import { openRecords } from "../dialogs/records.js";
import { openCrewChange, openEndOfSession, openNewSession } from "../dialogs/sessions.js";
import { openTabs } from "../dialogs/tabs.js";
import { openCorrection, openVoid } from "../dialogs/take_back.js";
import { say } from "../logic/language.js";
import { button } from "../parts/controls.js";
import { healthPanel } from "../parts/health.js";
import { html } from "../parts/html.js";
import { remakeKey } from "../parts/remake.js";
import { showRole } from "../parts/roles.js";
import { RollList } from "../parts/roll_list.js";
import { throwCard } from "../parts/throw_card.js";
import { workPanel } from "../parts/work.js";

export class BoxView {
  #station;
  #rolls;
  /** @type {number | undefined} */
  #sumsClosed;

  /** @param {Station} station */
  constructor(station) {
    this.#station = station;
    this.#rolls = new RollList(station);
  }

  /** @param {State} state */
  update(state) {
    this.#rolls.update(state);
  }

  /** @param {State} state */
  render(state) {
    return html`
      <div class="box">
        ${throwCard(this.#station.table, state, "strip")}
        ${this.#rolls.render(this.#officeKeys())}
        <div class="duties">
          ${this.#takeBackKeys(state)}
          ${this.#tableKeys(state)}
          ${this.#recordKeys(state)}
          ${remakeKey(this.#station, state)}
        </div>
        ${this.#sums(state) ?? healthPanel(state, this.#station.table.known.status)}
      </div>
    `;
  }

  /**
   * The boxman oversees the putting right of a roll, so its sums stay up until he closes them.
   * @param {State} state
   */
  #sums(state) {
    const { sheet, last } = state;
    const putsRight = last && ["void", "correct", "amend"].includes(last.type);
    if (!sheet || !putsRight || sheet.seq === this.#sumsClosed) return null;
    const onPress = () => (this.#sumsClosed = sheet.seq);
    const closeKey = button(say("station.close"), { id: "close-sums", onPress });
    const whenIdle = say("dealer_work.no_money_moves");
    return workPanel(this.#station.table, state, { scope: {}, whenIdle, closeKey });
  }

  /** @param {State} state */
  #takeBackKeys({ standing }) {
    const shared = { look: "danger", disabled: !standing };
    return [
      button(say("dealer_box.void"), {
        ...shared,
        id: "void",
        onPress: () => openVoid(this.#station),
      }),
      button(say("dealer_box.correct"), {
        ...shared,
        id: "correct",
        onPress: () => openCorrection(this.#station),
      }),
    ];
  }

  /** @param {State} state */
  #tableKeys(state) {
    const station = this.#station;
    const changeShooter = () =>
      state.game === "craps" ? openPassDice(station, state) : openWhoseThrow(station, state);
    return [
      button(say("dealer_box.seating"), { id: "seating", onPress: () => openSeating(station) }),
      button(say("dealer_throw.shooter"), {
        id: "shooter",
        disabled: !state.shooter,
        onPress: changeShooter,
      }),
      button(say("dealer_box.dice"), { id: "dice-change", onPress: () => openDiceChange(station) }),
      button(say("dealer_box.game"), { id: "game-change", onPress: () => openGameChange(station) }),
    ];
  }

  /** @param {State} state */
  #recordKeys(state) {
    const station = this.#station;
    return [
      button(say("dealer_box.note"), { id: "note", onPress: () => openNote(this.#station) }),
      button(say("dealer_box.adjust"), {
        id: "adjust",
        onPress: () => openAdjustment(this.#station),
      }),
      button(say("dealer_box.limits"), { id: "limits-key", onPress: () => openLimits(station) }),
      button(say("counts.title"), { id: "count-key", onPress: () => openCounts(station) }),
      button(say("dealer_box.crew"), {
        id: "crew-key",
        disabled: !state.session,
        onPress: () => openCrewChange(station),
      }),
      button(say("dealer_round.tabs"), {
        id: "tabs-key",
        disabled: Object.keys(state.tabs ?? {}).length === 0,
        onPress: () => openTabs(station),
      }),
      this.#sessionKey(state),
    ];
  }

  #officeKeys() {
    return [
      button(say("setup.title"), { id: "setup", onPress: () => showRole("setup") }),
      button(say("downloads.title"), { id: "records", onPress: () => openRecords(this.#station) }),
    ];
  }

  /** @param {State} state */
  #sessionKey({ session }) {
    const label = session ? say("dealer_box.close_session") : say("dealer_box.open_session");
    return button(label, {
      id: "session-key",
      onPress: () => (session ? openEndOfSession(this.#station) : openNewSession(this.#station)),
    });
  }
}
