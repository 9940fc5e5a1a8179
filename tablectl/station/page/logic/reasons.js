// The usual reasons for what the crew does. A kiosk may have no keyboard, so each is one press.

import { say } from "./language.js";

/**
 * The words that go on record, whatever the screen's language, and the code by which each is shown.
 * @type {Map<string, string>}
 */
const CODES = new Map([
  ["short", "reasons.short"],
  ["off table", "reasons.off_table"],
  ["cocked", "reasons.cocked_die"],
  ["Not a roll", "reasons.not_a_roll"],
  ["Keyed twice", "reasons.keyed_twice"],
  ["Cocked", "reasons.cocked"],
  ["Miscalled", "reasons.miscalled"],
  ["Miskeyed", "reasons.miskeyed"],
  ["Misread", "reasons.misread"],
  ["Paid wrongly", "reasons.paid_wrongly"],
  ["Bet not keyed", "reasons.bet_not_keyed"],
  ["Ruling", "reasons.ruling"],
  ["Player disputes the roll", "reasons.dispute"],
  ["Dice inspected", "reasons.inspected"],
  ["Missed a blank", "reasons.missed_blank"],
  ["Counted twice", "reasons.counted_twice"],
  ["Routine", "reasons.routine"],
  ["Left the table", "reasons.left_table"],
  ["Damaged", "reasons.damaged"],
]);

/**
 * A usual reason is translated. One that the crew typed stays as it is.
 * @param {string} recorded
 */
export function reasonInWords(recorded) {
  const code = CODES.get(recorded);
  return code ? say(code) : recorded;
}

/**
 * The fields that a command gives as its reason. Reports go by the cause, not by the words.
 * @typedef {{reason: string, cause?: "short" | "off_table" | "cocked"}} Reason
 */

/** @type {{key: string, code: string, fields: Reason}[]} */
export const NO_ROLL_REASONS = [
  { key: "7", code: "station.short", fields: { reason: "short", cause: "short" } },
  { key: "8", code: "station.off_table", fields: { reason: "off table", cause: "off_table" } },
  { key: "9", code: "station.cocked", fields: { reason: "cocked", cause: "cocked" } },
];

/** @typedef {"void" | "correct" | "amend" | "adjust" | "note" | "turn" | "change_dice"} Use */

/** @type {Record<Use, Reason[]>} */
export const USUAL_REASONS = {
  void: [
    { reason: "Not a roll" },
    { reason: "Keyed twice" },
    { reason: "Cocked", cause: "cocked" },
  ],
  correct: [{ reason: "Miscalled" }, { reason: "Miskeyed" }, { reason: "Misread" }],
  amend: [{ reason: "Miscalled" }, { reason: "Miskeyed" }, { reason: "Keyed twice" }],
  adjust: [{ reason: "Paid wrongly" }, { reason: "Bet not keyed" }, { reason: "Ruling" }],
  note: [{ reason: "Player disputes the roll" }, { reason: "Dice inspected" }],
  turn: [{ reason: "Missed a blank" }, { reason: "Counted twice" }],
  change_dice: [{ reason: "Routine" }, { reason: "Left the table" }, { reason: "Damaged" }],
};
