// The usual reasons for what the crew does. A kiosk may have no keyboard, so each is one press.

/**
 * The fields that a command gives as its reason. Reports go by the cause, not by the words.
 * @typedef {{reason: string, cause?: "short" | "off_table" | "cocked"}} Reason
 */

/** @type {{key: string, label: string, fields: Reason}[]} */
export const NO_ROLL_REASONS = [
  { key: "7", label: "Short", fields: { reason: "short", cause: "short" } },
  { key: "8", label: "Off table", fields: { reason: "off table", cause: "off_table" } },
  { key: "9", label: "Cocked", fields: { reason: "cocked", cause: "cocked" } },
];

/** @type {Record<"void" | "correct" | "turn" | "change_dice", Reason[]>} */
export const USUAL_REASONS = {
  void: [
    { reason: "Not a roll" },
    { reason: "Keyed twice" },
    { reason: "Cocked", cause: "cocked" },
  ],
  correct: [{ reason: "Miscalled" }, { reason: "Miskeyed" }, { reason: "Misread" }],
  turn: [{ reason: "Missed a blank" }, { reason: "Counted twice" }],
  change_dice: [{ reason: "Routine" }, { reason: "Left the table" }, { reason: "Damaged" }],
};
