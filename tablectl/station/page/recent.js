// The latest rolls, oldest first, hand by hand.

import { h } from "./dom.js";

export function hands(recent, drawRoll) {
  const groups = [[]];
  for (const roll of recent) {
    groups.at(-1).push(h(`li.${roll.outcome}`, drawRoll(roll)));
    if (roll.outcome === "seven_out") groups.push([]);
  }
  return groups.filter((rolls) => rolls.length).map((rolls) => h("ol.hand", rolls));
}

export const totalOf = ({ dice }) => dice[0] + dice[1];
