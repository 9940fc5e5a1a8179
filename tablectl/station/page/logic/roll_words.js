// How the boxman's list describes each roll.

/** @import { ListedRoll } from "../payloads.js" */

import { say } from "./language.js";
import { outcomeWords } from "./outcomes.js";

/** @param {ListedRoll} roll */
export function whatHappened(roll) {
  const { type, voids, amends, was } = roll;
  switch (type) {
    case "roll":
      return whatItDecided(roll);
    case "no_roll":
      return say("dealer_throw.banner_no_roll");
    case "void":
      return say("dealer_box.voids", { roll: voids ?? "" });
    case "correct":
      return say("dealer_box.corrects", { roll: voids ?? "", decided: whatItDecided(roll) });
    case "amend":
      return say("dealer_box.amends", { roll: amends ?? "", was: was ?? [] });
  }
}

/** @param {ListedRoll} roll */
function whatItDecided({ outcome, split, thrown_by }) {
  const decided = outcome ? outcomeWords(outcome, split).name : "";
  return thrown_by ? say("dealer_box.thrown_by", { player: thrown_by, decided }) : decided;
}

/** @param {ListedRoll} roll */
export function howItHappened(roll) {
  const parts = [whoDecided(roll)];
  if (roll.score === "misread") parts.push(say("dealer_box.sensor_misread"));
  if (roll.score === "unsure") parts.push(say("dealer_box.sensor_unsure"));
  if (roll.reason) parts.push(roll.reason);
  return parts.join(" · ");
}

/** @param {ListedRoll} roll */
function whoDecided(roll) {
  const source = roll.source ?? "";
  const station = roll.station ?? "";
  switch (roll.accepted) {
    case "auto":
      return say("dealer_box.stood_by_itself", { source });
    case "confirmed":
      return say("dealer_box.confirmed_at", { source, station });
    case "keyed":
      return say("dealer_box.keyed_at", { station });
    default:
      if (!roll.supervisor) return say("dealer_box.done_at", { station });
      return say("dealer_box.signed_at", { supervisor: roll.supervisor, station });
  }
}
