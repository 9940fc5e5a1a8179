// What the head of every view says about the throw.

/** @import { LastEvent, Proposal, State } from "../payloads.js" */

import { say } from "./language.js";
import { outcomeWords } from "./outcomes.js";

/**
 * @typedef {object} Headline
 * @property {string} kind The style sheet picks the colours by this.
 * @property {string} banner
 * @property {string} call
 * @property {number[]} [dice]
 * @property {boolean} [unread] Whether dice have been thrown that could not be read.
 * @property {string} [sign] It is shown in place of each die, when there are none.
 * @property {number} [total]
 * @property {boolean} [struck] Whether the dice are crossed out.
 */

const LONGEST_REASON = 50;

/**
 * @param {State} state
 * @param {{paying?: boolean}} [view] One who pays is headed by the throw whose sums are listed.
 * @returns {Headline}
 */
export function headline(state, { paying = false } = {}) {
  if (state.recalled) {
    const earlier = ofLastEvent(state);
    const banner = say("dealer_throw.banner_earlier", { banner: earlier.banner });
    return { ...earlier, kind: "earlier", banner };
  }
  if (paying && state.sheet) {
    const settled = ofLastEvent(state);
    return { ...settled, banner: withWaiting(settled.banner, state.waiting) };
  }
  if (state.proposal) return ofProposal(state.proposal, state.waiting - 1);
  if (state.throw !== "centre") {
    const banner = say("dealer_throw.banner_out");
    return { kind: "out", banner, call: say("dealer_throw.no_more_bets") };
  }
  return state.sheet || state.last?.type === "no_roll" ? ofLastEvent(state) : ofWhatIsNext(state);
}

/**
 * @param {string} banner
 * @param {number} count
 */
function withWaiting(banner, count) {
  return count > 0 ? say("dealer_throw.banner_waiting", { banner, count }) : banner;
}

/**
 * @param {Proposal} proposal
 * @param {number} others
 * @returns {Headline}
 */
function ofProposal({ status, dice }, others) {
  if (status === "ok" && dice) {
    const call = say("dealer_throw.dice_read", { dice });
    const banner = withWaiting(say("dealer_throw.banner_provisional"), others);
    return { kind: "provisional", banner, dice, call };
  }
  const banner = withWaiting(say("dealer_throw.banner_unsure"), others);
  return { kind: "unsure", banner, unread: true, call: say("dealer_throw.wait") };
}

/**
 * @param {State} state
 * @returns {Headline}
 */
function ofWhatIsNext({ phase, first_half, thrower, tied }) {
  if (tied?.length) {
    const call = say("dealer_round.tied", { tied });
    return { kind: "corrected", banner: say("dealer_round.banner_tie"), sign: "=", call };
  }
  const banner = say("dealer_throw.banner_ready");
  if (phase === "draw") return { kind: "plain", banner, call: say("dealer_throw.the_draw") };
  if (phase !== "throwing") return { kind: "plain", banner, call: say("dealer_throw.place_bets") };
  const call = say("dealer_throw.player_throws", { player: thrower ?? "" });
  if (first_half) return { kind: "plain", banner: say("dealer_throw.banner_second_shot"), call };
  return { kind: "plain", banner, call };
}

/**
 * @param {State} state
 * @returns {Headline}
 */
function ofLastEvent(state) {
  const { last, game } = state;
  switch (last?.type) {
    case "roll": {
      const outcome = outcomeWords(last.outcome, last.split);
      const blank = game === "barbudi" && last.outcome === "no_decision";
      const banner = blank ? say("dealer_throw.banner_no_decision") : outcome.banner;
      return { kind: outcome.kind, banner, dice: last.dice, total: last.total, call: last.call };
    }
    case "correct":
      return ofCorrection(last);
    case "amend":
      return ofAmendment(last);
    case "void": {
      const call = withReason(say("dealer_throw.does_not_stand"), last.reason);
      const banner = last.was_open
        ? say("dealer_throw.banner_no_roll")
        : say("dealer_throw.banner_void");
      return { kind: "corrected", banner, dice: last.voided_dice, struck: true, call };
    }
    case "no_roll": {
      const call = withReason(say("dealer_throw.call_no_roll"), last.reason);
      return { kind: "no-roll", banner: say("dealer_throw.banner_no_roll"), sign: "✕", call };
    }
    case "second_shot":
      return ofStopAtHalf(last.winner);
    default:
      return ofWhatIsNext(state);
  }
}

/**
 * @param {Extract<LastEvent, {type: "correct"}>} correction
 * @returns {Headline}
 */
function ofCorrection({ dice, total, call, voided_dice, thrown_by: thrower, was_thrown_by: was }) {
  const banner =
    thrower && was
      ? say("dealer_round.banner_thrower", { thrower, was })
      : say("dealer_throw.banner_corrected", { dice: voided_dice });
  return { kind: "corrected", banner, dice, total, call };
}

/**
 * @param {Extract<LastEvent, {type: "amend"}>} amendment
 * @returns {Headline}
 */
function ofAmendment({ amends: roll, dice, was, thrown_by: thrower, was_thrown_by }) {
  const truth = dice?.join("-") ?? say("dealer_throw.no_roll");
  const call =
    dice && thrower && was_thrown_by
      ? say("dealer_round.amended_thrower", { roll, dice, thrower, was: was_thrown_by })
      : say("dealer_throw.amended", { roll, truth, was });
  const banner = say("dealer_throw.banner_amended");
  return { kind: "corrected", banner, dice: dice ?? was, struck: !dice, call };
}

/**
 * @param {string | null | undefined} winner
 * @returns {Headline}
 */
function ofStopAtHalf(winner) {
  const call =
    winner === "fader" ? say("dealer_throw.half_to_fader") : say("dealer_throw.half_to_shooter");
  return { kind: "winner", banner: say("dealer_throw.banner_stopped"), sign: "½", call };
}

/**
 * @param {string} words
 * @param {string} reason
 */
function withReason(words, reason) {
  if (!reason) return words;
  // Cutting the string itself could split a character in two.
  const characters = [...reason];
  const more = characters.length > LONGEST_REASON ? "…" : "";
  const shown = characters.slice(0, LONGEST_REASON).join("") + more;
  return say("dealer_throw.with_reason", { words, reason: shown });
}
