// What the stickman sees when the table takes a press for a throw that was answered already. It
// does not cover the keys, and goes by itself.

/** @import { Station } from "../dialogs/stack.js" */
/** @import { Command, EarlierAnswer, State } from "../payloads.js" */

import { openCorrection, openVoid } from "../dialogs/take_back.js";
import { say } from "../logic/language.js";
import { newThrowWords, thatThrowKey } from "./barbudi_keys.js";
import { button } from "./controls.js";
import { classes, html } from "./html.js";

/**
 * @typedef {object} SecondAnswer
 * @property {Command} command
 * @property {EarlierAnswer} earlier
 * @property {string} message
 * @property {number} at
 */

/**
 * @param {Station} station
 * @param {SecondAnswer} second
 * @param {{asNewThrow: () => void, dismiss: () => void}} actions
 */
export function secondAnswerBar(station, second, { asNewThrow, dismiss }) {
  const plain = second.command.cmd === "roll" ? say("station.new_roll") : say("station.new_throw");
  const label = newThrowWords(second.earlier, station.table.state) ?? plain;
  return html`
    <div id="answered" class=${classes({ differs: !second.earlier.agrees })} role="alert">
      <p>${second.message}</p>
      ${correctionKey(station, second, dismiss)}
      ${button(label, { id: "new-throw", onPress: asNewThrow })}
      ${button(say("station.ok"), { id: "dismiss", onPress: dismiss })}
    </div>
  `;
}

/**
 * The same answer again, for the throw that is next.
 * @param {SecondAnswer} second
 * @param {State} state
 * @param {number} seen
 * @returns {Command}
 */
export function forTheNextThrow({ command, earlier }, state, seen) {
  const again = { ...command, seen, follows: earlier.seq, pressed: undefined };
  if (again.cmd === "roll" || again.cmd === "no_roll") again.proposal = state.proposal?.seq;
  return again;
}

/**
 * @param {Station} station
 * @param {SecondAnswer} second
 * @param {() => void} dismiss
 */
function correctionKey(station, { command, earlier }, dismiss) {
  if (earlier.agrees || earlier.seq !== station.table.state.standing) return null;
  if (earlier.is_open) return thatThrowKey(station, command, earlier, dismiss);
  const { keyed } = earlier;
  const onPress = () => {
    dismiss();
    if (keyed.length > 0) openCorrection(station, keyed);
    else openVoid(station);
  };
  const label = keyed.length > 0 ? say("station.correct_to", { keyed }) : say("station.void_it");
  return button(label, { id: "put-right", look: "danger", onPress });
}
