// What each zone of the craps layout shows: its light, its words, the puck and a player's chips.

/** @import { CrapsState, Layout, Zone } from "../payloads.js" */

import { labelOf } from "./areas.js";

/**
 * @typedef {object} ZoneLook
 * @property {"win" | "lose" | null} lit
 * @property {string[]} winners The labels of the bets that won, if its own label does not tell.
 * @property {"ON" | "OFF" | null} puck
 * @property {boolean} covered Whether the puck, on the box below, hides its label.
 * @property {{cents: number, off: boolean}[]} stakes
 */

const MOST_WINNERS_NAMED = 2;

/**
 * @param {Zone} zone
 * @param {CrapsState} state
 * @param {Layout} layout
 * @param {number | null} player Only this player's chips are shown.
 * @returns {ZoneLook}
 */
export function zoneLook(zone, { signals, point, bets, off }, layout, player) {
  const won = zone.bets.filter((bet) => signals[bet] === "win");
  const lost = zone.bets.filter((bet) => signals[bet] === "lose");
  const named = zone.kind === "mixed" ? won.slice(-MOST_WINNERS_NAMED) : [];
  const stakes = (player && bets[player]) || {};
  const notWorking = (player && off?.[player]) || [];
  return {
    lit: light(won, lost),
    winners: named.map((bet) => labelOf(bet, layout)),
    puck: puckIn(zone, point, layout),
    covered: zone.kind === "lay" && zone.number === point,
    stakes: zone.bets
      .filter((bet) => stakes[bet])
      .map((bet) => ({ cents: stakes[bet], off: notWorking.includes(bet) })),
  };
}

/**
 * A win outshines a loss, because a zone with anything to pay must not be passed over.
 * @param {string[]} won
 * @param {string[]} lost
 */
function light(won, lost) {
  if (won.length > 0) return "win";
  return lost.length > 0 ? "lose" : null;
}

/**
 * @param {Zone} zone
 * @param {number | null} point
 * @param {Layout} layout
 */
function puckIn(zone, point, layout) {
  if (point) return zone.kind === "box" && zone.number === point ? "ON" : null;
  return zone.name === (isCrapless(layout) ? "come" : "dont-come") ? "OFF" : null;
}

/** @param {Layout} layout */
export function isCrapless(layout) {
  return layout.points.includes(2);
}

/**
 * A dealer who touches a number may also want the spreads that it is a part of.
 * @param {string[]} bets
 * @param {Layout} layout
 */
export function spreadsOver(bets, { spreads }) {
  return Object.keys(spreads).filter((name) => spreads[name].some((bet) => bets.includes(bet)));
}
