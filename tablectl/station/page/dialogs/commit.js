// Sending what a dialog has gathered, with a supervisor's PIN if the table wants one.

/** @import { Command } from "../payloads.js" */
/** @import { Dialog, Station } from "./stack.js" */

import { say } from "../logic/language.js";
import { TypedPin } from "../logic/typing.js";
import { button } from "../parts/controls.js";
import { html } from "../parts/html.js";
import { PIN_KEYS, pinPad } from "./pads.js";

/**
 * Sends a command, and closes the dialogs if it is accepted. Unless it has its own `seen`, it
 * answers the table as it stood when the dialog was opened.
 * @param {Station} station
 * @param {Command} command
 */
export async function commit(station, command) {
  const { table, dialogs } = station;
  const dated = { seen: dialogs.seen, ...command };
  const reply = await table.send(dated);
  if (reply.ok) {
    dialogs.closeAll();
  } else if (reply.reason === "stale") {
    dialogs.catchUp();
  } else if (reply.reason === "needs_pin") {
    openPinPad(station, dated);
  } else if (reply.reason === "no_more_bets") {
    openLateBet(station, command, reply.message);
  }
  return reply;
}

/**
 * @param {Station} station
 * @param {Command} command
 * @param {string} why
 */
export function openLateBet(station, command, why) {
  // It names the table as it was refused, so that the bet cannot land on the throw after this one.
  const late = { ...command, late: true, seen: station.table.state.seq };
  station.table.showNotice("");
  station.dialogs.open({
    title: say("station.no_more_bets"),
    size: "medium",
    body: () => html`
      <div id="closed" class="column">
        <p>${why}</p>
        <p>${say("station.late_bet_rule")}</p>
      </div>
    `,
    actions: () =>
      button(say("station.down_in_time"), {
        id: "late",
        look: "danger",
        onPress: () => commit(station, late),
      }),
  });
}

/**
 * @param {Station} station
 * @param {Command} command
 */
function openPinPad(station, command) {
  const typed = new TypedPin();

  function sign() {
    const pin = typed.text;
    typed.set("");
    commit(station, { ...command, pin });
  }

  /** @type {Dialog} */
  const dialog = {
    title: say("station.pin"),
    size: "narrow",
    keys: { ...PIN_KEYS, Enter: "sign" },
    body: () => pinPad(typed),
    actions: () =>
      button(say("station.sign"), {
        id: "sign",
        look: "go",
        disabled: !typed.longEnough,
        onPress: sign,
      }),
  };
  station.table.showNotice("");
  station.dialogs.open(dialog);
}
