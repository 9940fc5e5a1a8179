// Gathers the areas that a roll decided into as few lines as a dealer can still work from.

/** @import { Layout, Step } from "../payloads.js" */

import { betLabel } from "./bet_labels.js";
import { say } from "./language.js";

/**
 * One or more areas with which the dealer does the same thing.
 * @typedef {object} Group
 * @property {Step["do"]} action
 * @property {string} label For example, "Place 4, 10".
 * @property {string} stem For example, "Place".
 * @property {number[]} numbers
 * @property {string} [pays]
 * @property {number | null} [to] The number that its chips move to.
 */

/**
 * "Place 4" and "Place 10" share a line when they are both taken, or both paid alike.
 * @param {Step[]} steps
 * @param {Layout} layout
 * @returns {Group[]}
 */
export function groupByNumber(steps, layout) {
  /** @type {Map<string, Group>} */
  const groups = new Map();
  for (const { do: action, area, pays, to_area: destination } of steps) {
    const label = labelOf(area, layout);
    const number = layout.bets[area]?.number;
    const stem = number ? label.replace(new RegExp(` ${number}$`), "") : label;
    const to = destination ? layout.bets[destination]?.number : null;
    const key = number ? JSON.stringify([action, stem, pays]) : area;
    const group = groups.get(key);
    if (group && number) {
      group.numbers.push(number);
      group.label += `, ${number}`;
    } else {
      groups.set(key, { action, label, stem, numbers: number ? [number] : [], pays, to });
    }
  }
  return [...groups.values()];
}

/**
 * Twenty one-roll bets lose on every roll, and nobody needs them read out, so they become one.
 * @param {Step[]} steps
 * @param {Layout} layout
 * @returns {Group[]}
 */
export function groupBriefly(steps, layout) {
  const named = steps.filter((step) => !isLosingOneRollBet(step));
  const groups = groupByNumber(named, layout);
  if (named.length < steps.length) {
    const label = say("dealer_work.one_roll_bets");
    groups.push({ action: "take", label, stem: label, numbers: [] });
  }
  return groups;
}

/** @param {Step} step */
function isLosingOneRollBet(step) {
  return step.do === "take" && step.section === "centre" && step.one_roll;
}

/**
 * @param {string} bet
 * @param {Layout} layout
 */
export function labelOf(bet, layout) {
  return betLabel(bet, layout);
}
