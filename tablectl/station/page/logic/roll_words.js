// How the boxman's list describes each roll.

/** @import { ListedRoll } from "../payloads.js" */

import { OUTCOMES } from "./outcomes.js";

/** @param {ListedRoll} roll */
export function whatHappened({ type, outcome, voids, amends, was }) {
  switch (type) {
    case "roll":
      return outcome ? OUTCOMES[outcome].name : "";
    case "no_roll":
      return "NO ROLL";
    case "void":
      return `VOIDS ${voids}`;
    case "correct":
      return `CORRECTS ${voids}`;
    case "amend":
      return `AMENDS ${amends}, which was ${was?.join("-")}`;
  }
}

/** @param {ListedRoll} roll */
export function howItHappened(roll) {
  const parts = [whoDecided(roll)];
  if (roll.score === "misread" || roll.score === "unsure") parts.push(`sensor ${roll.score}`);
  if (roll.reason) parts.push(roll.reason);
  return parts.join(" · ");
}

/** @param {ListedRoll} roll */
function whoDecided({ accepted, source, station, supervisor }) {
  switch (accepted) {
    case "auto":
      return `${source}, stood by itself`;
    case "confirmed":
      return `${source}, confirmed at ${station}`;
    case "keyed":
      return `keyed at ${station}`;
    default:
      return `${supervisor ?? "done"} at ${station}`;
  }
}
