// The usual reasons for what the crew does. A kiosk may have no keyboard, so each is one press.
// These are the words that go on record. `reasons.json` has them again, for screens to translate.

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
