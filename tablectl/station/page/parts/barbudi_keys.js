// What Barbudi adds to the stickman's keys. One false or missed blank reverses the winner, so each
// key that can settle a round says who threw and who wins. In any other game these add nothing.

/** @import { Station } from "../dialogs/stack.js" */
/** @import { AnyCommand, Command, EarlierAnswer, State } from "../payloads.js" */

import { commit } from "../dialogs/commit.js";
import { opponentOf, turnIn, winnerOf, withWinner } from "../logic/barbudi.js";
import { say } from "../logic/language.js";
import { button } from "./controls.js";
import { html } from "./html.js";

/**
 * The line under Confirm.
 * @param {readonly number[] | undefined} dice
 * @param {State} state
 */
export function whoThrewAndWins(dice, state) {
  const turn = turnIn(state);
  if (!turn || !dice) return null;
  const { round, thrower } = turn;
  const words = withWinner(say("dealer_round.threw", { thrower }), dice, thrower, round);
  return html`<small>${words}</small>`;
}

/**
 * The line under a key for the second die.
 * @param {number | undefined} first
 * @param {number} second
 * @param {State} state
 */
export function whoWins(first, second, state) {
  const turn = turnIn(state);
  const winner = turn && first && winnerOf([first, second], turn.thrower, turn.round);
  return winner ? html`<small>${say("dealer_round.wins", { winner })}</small>` : null;
}

/** @param {State} state */
export function whoseThrowToKey(state) {
  const turn = turnIn(state);
  return turn && say("dealer_round.key_throw", { thrower: turn.thrower });
}

/**
 * With a sure reading waiting, this one press also confirms it.
 * @param {Station} station
 * @param {State} state
 * @param {() => void} beforePress
 */
export function otherThrowerKey(station, state, beforePress) {
  if (state.game !== "barbudi") return null;
  const change = changeOfThrower(state);
  return button(change?.label ?? say("dealer_round.change_thrower"), {
    id: "other-thrower",
    look: "quiet",
    disabled: !change,
    onPress() {
      beforePress();
      if (change) commit(station, change.command);
    },
  });
}

/**
 * @param {State} state
 * @returns {{label: string, command: Command} | null}
 */
function changeOfThrower(state) {
  const turn = turnIn(state);
  const { proposal, phase } = state;
  if (!turn || (phase === "betting" && !proposal)) return null;
  const thrower = opponentOf(turn.thrower, turn.round);
  if (!proposal) {
    const label = say("dealer_round.other_throws", { thrower });
    return { label, command: { cmd: "turn", thrower } };
  }
  const threw = say("dealer_round.other_threw", { thrower });
  if (!proposal.dice) return { label: threw, command: { cmd: "turn", thrower } };
  const label = withWinner(threw, proposal.dice, thrower, turn.round);
  return { label, command: { cmd: "confirm", proposal: proposal.seq, thrower } };
}

/**
 * The blank that No roll would take back. Once the dice are out, the table asks which is meant.
 * @param {State} state
 */
export function openBlank({ open_blank: seq, last, throw: stage }) {
  if (!seq || stage !== "centre") return null;
  return { seq, label: say("dealer_round.no_roll_of", { dice: last?.dice ?? [] }) };
}

/**
 * The key that makes what was keyed the answer to a blank that is still open.
 * @param {Station} station
 * @param {AnyCommand} refused
 * @param {EarlierAnswer} blank
 * @param {() => void} dismiss
 */
export function thatThrowKey(station, refused, { seq, keyed }, dismiss) {
  const { state } = station.table;
  const turn = turnIn(state);
  if (!turn || state.open_blank !== seq) return null;
  const threw = opponentOf(turn.thrower, turn.round);
  /** @type {Command} */
  const command =
    refused.cmd === "roll"
      ? { cmd: "correct", roll: seq, dice: refused.dice }
      : { cmd: "no_roll", proposal: seq, reason: refused.reason, cause: refused.cause };
  return button(withWinner(say("dealer_round.that_throw"), keyed, threw, turn.round), {
    id: "put-right",
    onPress() {
      dismiss();
      commit(station, command);
    },
  });
}

/**
 * The words of the key that says that what was keyed is a new throw.
 * @param {EarlierAnswer} earlier
 * @param {State} state
 */
export function newThrowWords({ keyed }, state) {
  const turn = turnIn(state);
  if (!turn) return null;
  const { round, thrower } = turn;
  return withWinner(say("dealer_round.new_throw_by", { thrower }), keyed, thrower, round);
}
