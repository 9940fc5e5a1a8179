// How each outcome of a roll is named and coloured.

/** @import { Outcome } from "../payloads.js" */

/** @type {Record<Outcome, {name: string, banner: string, kind: "winner" | "loser" | "plain"}>} */
export const OUTCOMES = {
  natural: { name: "natural", banner: "WINNER", kind: "winner" },
  craps: { name: "craps", banner: "CRAPS", kind: "loser" },
  point_set: { name: "point set", banner: "POINT SET", kind: "plain" },
  point_made: { name: "point made", banner: "WINNER", kind: "winner" },
  seven_out: { name: "seven out", banner: "SEVEN OUT", kind: "loser" },
  no_decision: { name: "no decision", banner: "ROLLED", kind: "plain" },
  shooter_wins: { name: "shooter wins", banner: "SHOOTER WINS", kind: "winner" },
  fader_wins: { name: "fader wins", banner: "FADER WINS", kind: "winner" },
  shooter_wins_half: { name: "shooter wins half", banner: "SHOOTER WINS HALF", kind: "winner" },
  fader_wins_half: { name: "fader wins half", banner: "FADER WINS HALF", kind: "winner" },
};
