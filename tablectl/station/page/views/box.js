// The boxman's view of either game.

/** @import { Station } from "../dialogs/stack.js" */
/** @import { Command, State } from "../payloads.js" */

import { openDiceChange, openGameChange } from "../dialogs/changes.js";
import { openAdjustment, openNote } from "../dialogs/notes.js";
import { openPassDice, openSeating, openWhoseThrow } from "../dialogs/players.js";
import { openEndOfSession, openNewSession } from "../dialogs/sessions.js";
import { openCorrection, openVoid } from "../dialogs/take_back.js";
import { commandsToRemake } from "../logic/undone.js";
import { button } from "../parts/controls.js";
import { healthPanel } from "../parts/health.js";
import { html } from "../parts/html.js";
import { RollList } from "../parts/roll_list.js";
import { throwCard } from "../parts/throw_card.js";

export class BoxView {
  #station;
  #rolls;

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
    const toRemake = commandsToRemake(state);
    return html`
      <div class="box">
        ${throwCard(state, "strip")}
        ${this.#rolls.render()}
        <div class="duties">
          ${this.#takeBackKeys(state)}
          ${this.#tableKeys(state)}
          ${toRemake.length > 0 ? this.#remakeKey(toRemake) : this.#recordKeys(state)}
        </div>
        ${healthPanel(state, this.#station.table.known.status)}
      </div>
    `;
  }

  /** @param {State} state */
  #takeBackKeys({ standing }) {
    const shared = { look: "danger", disabled: !standing };
    return [
      button("Void", { ...shared, id: "void", onPress: () => openVoid(this.#station) }),
      button("Correct", { ...shared, id: "correct", onPress: () => openCorrection(this.#station) }),
    ];
  }

  /** @param {State} state */
  #tableKeys(state) {
    const station = this.#station;
    const changeShooter = () =>
      state.game === "craps" ? openPassDice(station, state) : openWhoseThrow(station, state);
    return [
      button("Seating", { id: "seating", onPress: () => openSeating(station) }),
      button("Shooter", { id: "shooter", disabled: !state.shooter, onPress: changeShooter }),
      button("Dice", { id: "dice-change", onPress: () => openDiceChange(station) }),
      button("Game", { id: "game-change", onPress: () => openGameChange(station) }),
    ];
  }

  /** @param {State} state */
  #recordKeys(state) {
    return [
      button("Note", { id: "note", onPress: () => openNote(this.#station) }),
      button("Adjust", { id: "adjust", onPress: () => openAdjustment(this.#station) }),
      this.#sessionKey(state),
    ];
  }

  /** @param {State} state */
  #sessionKey({ session }) {
    return button(session ? "Close the session" : "Open a session", {
      id: "session-key",
      onPress: () => (session ? openEndOfSession(this.#station) : openNewSession(this.#station)),
    });
  }

  /** @param {Command[]} commands */
  #remakeKey(commands) {
    const bets = commands.length > 1 ? "bets" : "bet";
    return button(`Make ${commands.length} undone ${bets} again`, {
      id: "remake",
      look: "ask",
      onPress: () => this.#remake(commands),
    });
  }

  /**
   * It stops at the first refusal, because a later bet may rest on an earlier one.
   * @param {Command[]} commands
   */
  async #remake(commands) {
    for (const command of commands) {
      const reply = await this.#station.table.send(command);
      if (!reply.ok) return;
    }
  }
}
