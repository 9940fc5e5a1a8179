// What a supervisor adds to the record by hand.

/** @import { Command } from "../payloads.js" */
/** @import { Station } from "./stack.js" */

import { say } from "../logic/language.js";
import { POSITIONS } from "../logic/numbers.js";
import { USUAL_REASONS } from "../logic/reasons.js";
import { TypedAmount } from "../logic/typing.js";
import { button, picker, playerOptions } from "../parts/controls.js";
import { html } from "../parts/html.js";
import { commit } from "./commit.js";
import { ReasonField } from "./fields.js";
import { openForm } from "./form.js";
import { AMOUNT_KEYS, amountPad } from "./pads.js";
import { WhichRoll } from "./which_roll.js";

/** @param {Station} station */
export function openNote(station) {
  const note = new ReasonField(USUAL_REASONS.note, say("station.note"));
  const about = new WhichRoll(station);
  openForm(station, {
    keepsUp: true,
    title: say("station.note_title"),
    action: say("station.add_note"),
    fields: () => [note.render(), about.render()],
    /** @returns {Command | null} */
    command: () =>
      note.fields.reason ? { cmd: "note", text: note.fields.reason, roll: about.seq } : null,
  });
}

/** @param {Station} station */
export function openAdjustment(station) {
  const { currency } = station.table.state;
  const directions = [
    { value: "pay", label: say("station.pay_player") },
    { value: "take", label: say("station.take_from_player") },
  ];
  const typed = new TypedAmount();
  const about = new WhichRoll(station);
  const reason = new ReasonField(USUAL_REASONS.adjust);
  /** @type {{player: number | null, direction: string | null}} */
  const chosen = { player: null, direction: null };

  /** @returns {Command | null} */
  function command() {
    const { player, direction } = chosen;
    if (!player || !direction || !typed.cents || !reason.fields.reason) return null;
    const net = direction === "pay" ? typed.cents : -typed.cents;
    return { cmd: "adjust", player, net, reason: reason.fields.reason, roll: about.seq };
  }

  station.dialogs.open({
    title: say("station.adjust_title"),
    keepsUp: true,
    keys: AMOUNT_KEYS,
    body: () => html`
      <div class="column">
        ${picker("player", playerOptions(POSITIONS), chosen.player, (one) => (chosen.player = one))}
        <div class="row adjusting">
          ${picker("direction", directions, chosen.direction, (one) => (chosen.direction = one))}
          ${about.render()}
        </div>
        ${reason.render()}
      </div>
      ${amountPad(typed, currency)}
    `,
    actions() {
      const ready = command();
      const onPress = () => ready && commit(station, ready);
      return button(say("station.record_it"), {
        id: "commit",
        look: "danger",
        disabled: !ready,
        onPress,
      });
    },
  });
}
