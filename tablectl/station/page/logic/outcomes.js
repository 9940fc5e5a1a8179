// How each outcome of a roll is named and coloured.

/** @import { Outcome } from "../payloads.js" */

import { say, sayOr } from "./language.js";

/** @typedef {{name: string, banner: string, kind: "winner" | "loser" | "plain"}} OutcomeWords */

/** @type {Record<Outcome | "split", () => OutcomeWords>} */
const OUTCOMES = {
  natural: () => ({
    name: say("dealer_throw.natural"),
    banner: say("dealer_throw.banner_winner"),
    kind: "winner",
  }),
  craps: () => ({
    name: say("dealer_throw.craps"),
    banner: say("dealer_throw.banner_craps"),
    kind: "loser",
  }),
  point_set: () => ({
    name: say("dealer_throw.point_set"),
    banner: say("dealer_throw.banner_point_set"),
    kind: "plain",
  }),
  point_made: () => ({
    name: say("dealer_throw.point_made"),
    banner: say("dealer_throw.banner_winner"),
    kind: "winner",
  }),
  seven_out: () => ({
    name: say("dealer_throw.seven_out"),
    banner: say("dealer_throw.banner_seven_out"),
    kind: "loser",
  }),
  no_decision: () => ({
    name: say("dealer_throw.no_decision"),
    banner: say("dealer_throw.banner_rolled"),
    kind: "plain",
  }),
  shooter_wins: () => ({
    name: say("dealer_throw.shooter_wins"),
    banner: say("dealer_throw.banner_shooter_wins"),
    kind: "winner",
  }),
  fader_wins: () => ({
    name: say("dealer_throw.fader_wins"),
    banner: say("dealer_throw.banner_fader_wins"),
    kind: "winner",
  }),
  shooter_wins_half: () => ({
    name: say("dealer_throw.shooter_wins_half"),
    banner: say("dealer_throw.banner_shooter_wins_half"),
    kind: "winner",
  }),
  fader_wins_half: () => ({
    name: say("dealer_throw.fader_wins_half"),
    banner: say("dealer_throw.banner_fader_wins_half"),
    kind: "winner",
  }),
  split: () => ({
    name: say("dealer_throw.split"),
    banner: say("dealer_throw.banner_split"),
    kind: "plain",
  }),
};

/**
 * The second half of a two-shot round names its own winner, even when the round is split.
 * @param {Outcome} outcome
 * @param {boolean} [split]
 * @returns {OutcomeWords}
 */
export function outcomeWords(outcome, split = false) {
  const words = OUTCOMES[split ? "split" : outcome];
  if (words) return words();
  // A game with no views of its own names its outcomes in its own catalogue.
  const name = sayOr(`outcomes.${outcome}`, outcome.replaceAll("_", " "));
  return { name, banner: name.toLocaleUpperCase(), kind: "plain" };
}
