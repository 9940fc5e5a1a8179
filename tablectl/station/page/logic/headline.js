// What the head of every view says about the throw.

/** @import { Proposal, State } from "../payloads.js" */

import { OUTCOMES } from "./outcomes.js";

/**
 * @typedef {object} Headline
 * @property {string} kind The style sheet picks the colours by this.
 * @property {string} banner
 * @property {string} call
 * @property {(number | null)[]} [dice] A die that could not be read is null.
 * @property {string} [sign] It is shown in place of each die, when there are none.
 * @property {number} [total]
 * @property {boolean} [struck] Whether the dice are crossed out.
 */

const LONGEST_REASON = 50;

/**
 * @param {State} state
 * @returns {Headline}
 */
export function headline(state) {
  if (state.proposal) return ofProposal(state.proposal, state.waiting);
  if (state.throw !== "centre") {
    return { kind: "out", banner: "DICE ARE OUT", call: "No more bets" };
  }
  return ofLastEvent(state);
}

/**
 * @param {Proposal} proposal
 * @param {number} waiting
 * @returns {Headline}
 */
function ofProposal({ status, dice }, waiting) {
  const others = waiting > 1 ? ` +${waiting - 1} WAITING` : "";
  if (status === "ok" && dice) {
    const call = `${dice.join(" and ")}? Do not pay yet`;
    return { kind: "provisional", banner: `PROVISIONAL${others}`, dice, call };
  }
  const call = "Wait for the call";
  return { kind: "unsure", banner: `UNSURE${others}`, dice: [null, null], call };
}

/**
 * @param {State} state
 * @returns {Headline}
 */
function ofLastEvent({ last, game, phase }) {
  switch (last?.type) {
    case "roll": {
      const outcome = OUTCOMES[last.outcome];
      const blank = game === "barbudi" && outcome.kind === "plain";
      const banner = blank ? "NO DECISION" : outcome.banner;
      return { kind: outcome.kind, banner, dice: last.dice, total: last.total, call: last.call };
    }
    case "correct": {
      const banner = `CORRECTED FROM ${last.voided_dice.join("-")}`;
      return { kind: "corrected", banner, dice: last.dice, total: last.total, call: last.call };
    }
    case "amend": {
      const truth = last.dice?.join("-") ?? "no roll";
      const call = `Roll ${last.amends} was ${truth}, not ${last.was.join("-")}`;
      const dice = last.dice ?? last.was;
      return { kind: "corrected", banner: "AMENDED", dice, struck: !last.dice, call };
    }
    case "void": {
      const call = withReason("Does not stand", last.reason);
      return { kind: "corrected", banner: "VOID", dice: last.voided_dice, struck: true, call };
    }
    case "no_roll": {
      const call = withReason("No roll", last.reason);
      return { kind: "no-roll", banner: "NO ROLL", sign: "✕", call };
    }
    case "second_shot": {
      const call = `Half to the ${last.winner}`;
      return { kind: "winner", banner: "STOPPED AT HALF", sign: "½", call };
    }
    default: {
      const call = phase === "draw" ? "The draw" : "Place your bets";
      return { kind: "plain", banner: "READY", call };
    }
  }
}

/**
 * @param {string} words
 * @param {string} reason
 */
function withReason(words, reason) {
  if (!reason) return words;
  // Cutting the string itself could split a character in two.
  const characters = [...reason];
  if (characters.length <= LONGEST_REASON) return `${words}: ${reason}`;
  return `${words}: ${characters.slice(0, LONGEST_REASON).join("")}…`;
}
