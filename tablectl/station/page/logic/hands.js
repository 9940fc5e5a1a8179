// The latest rolls, hand by hand.

/** @import { RecentRoll } from "../payloads.js" */

/**
 * Splits rolls, which come oldest first, after each seven out.
 * @param {RecentRoll[]} rolls
 */
export function splitIntoHands(rolls) {
  /** @type {RecentRoll[][]} */
  const hands = [[]];
  for (const roll of rolls) {
    hands[hands.length - 1].push(roll);
    if (roll.outcome === "seven_out") hands.push([]);
  }
  return hands.filter((hand) => hand.length > 0);
}

/** @param {RecentRoll} roll */
export function totalOf({ dice }) {
  return dice.reduce((total, face) => total + face, 0);
}
