// Sending what a dialog has gathered, with a supervisor's PIN if the table wants one.

/** @import { Command } from "../payloads.js" */
/** @import { Dialog, Station } from "./stack.js" */

import { say } from "../logic/language.js";
import { TypedPin } from "../logic/typing.js";
import { button } from "../parts/controls.js";
import { html } from "../parts/html.js";
import { PIN_KEYS, pinPad } from "./pads.js";

/**
 * Sends a command, and closes the dialogs if it is accepted.
 * @param {Station} station
 * @param {Command} command
 */
export async function commit(station, command) {
  const reply = await station.table.send(command);
  if (reply.ok) {
    station.dialogs.closeAll();
  } else if (reply.reason === "needs_pin") {
    openPinPad(station, { seen: reply.state.seq, ...command });
  } else if (reply.reason === "no_more_bets") {
    openLateBet(station, command, reply.message);
  }
  return reply;
}

/**
 * Makes a `commit` that answers the table as it stands now, so that two dealers cannot key one bet
 * twice. After a refusal the dealer has been told what changed, and the next press answers that.
 * @param {Station} station
 */
export function commitAsSeenNow(station) {
  let seen = station.table.state.seq;
  return async (/** @type {Command} */ command) => {
    await commit(station, { ...command, seen });
    seen = station.table.state.seq;
  };
}

/**
 * @param {Station} station
 * @param {Command} command
 * @param {string} why
 */
function openLateBet(station, command, why) {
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

  async function sign() {
    const pin = typed.text;
    typed.set("");
    const reply = await commit(station, { ...command, pin });
    // The table has moved on, so the supervisor must see what the command would now do.
    if (reply.reason === "stale") station.dialogs.close(dialog);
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
