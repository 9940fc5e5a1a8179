// How the boxman's list describes each roll.

/** @import { ListedRoll } from "../payloads.js" */

import { partName, say } from "./language.js";
import { outcomeWords } from "./outcomes.js";

/**
 * @param {ListedRoll} roll
 * @param {{money(cents: number): string}} table
 */
export function whatHappened(roll, table) {
  const { type, voids } = roll;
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
      return whatWasAmended(roll);
    case "note":
      return onRoll(say("dealer_box.noted"), roll);
    case "adjust":
      return onRoll(whatWasAdjusted(roll, table), roll);
  }
}

/** @param {ListedRoll} amendment */
function whatWasAmended({ amends, was, was_thrown_by: player }) {
  const roll = amends ?? "";
  if (player) return say("dealer_box.amends_thrower", { roll, was: was ?? [], player });
  return say("dealer_box.amends", { roll, was: was ?? [] });
}

/**
 * @param {ListedRoll} adjustment
 * @param {{money(cents: number): string}} table
 */
function whatWasAdjusted({ player, net }, table) {
  const values = { player: player ?? "", sum: table.money(net ?? 0) };
  return Number(net) > 0 ? say("dealer_box.paid", values) : say("dealer_box.taken", values);
}

/**
 * @param {string} what
 * @param {ListedRoll} remark
 */
function onRoll(what, { roll }) {
  return roll ? say("dealer_box.on_roll", { what, roll }) : what;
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
  // A note's words are all that it has to say, so they come first.
  if (roll.reason && roll.type === "note") parts.unshift(roll.reason);
  else if (roll.reason) parts.push(roll.reason);
  return parts.join(" · ");
}

/** @param {ListedRoll} roll */
function whoDecided(roll) {
  const source = partName(roll.source ?? "");
  const station = partName(roll.station ?? "");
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
