// The usual reasons for what the crew does. A kiosk may have no keyboard, so each is one press.

/** @typedef {{reason: string}} Reason The fields that a command gives as its reason. */

/** @type {{key: string, label: string, fields: Reason}[]} */
export const NO_ROLL_REASONS = [
  { key: "7", label: "Short", fields: { reason: "short" } },
  { key: "8", label: "Off table", fields: { reason: "off table" } },
  { key: "9", label: "Cocked", fields: { reason: "cocked" } },
];

/** @type {Record<"void" | "correct" | "turn" | "change_dice", Reason[]>} */
export const USUAL_REASONS = {
  void: [{ reason: "Not a roll" }, { reason: "Keyed twice" }, { reason: "Cocked" }],
  correct: [{ reason: "Miscalled" }, { reason: "Miskeyed" }, { reason: "Misread" }],
  turn: [{ reason: "Missed a blank" }, { reason: "Counted twice" }],
  change_dice: [{ reason: "Routine" }, { reason: "Left the table" }, { reason: "Damaged" }],
};
