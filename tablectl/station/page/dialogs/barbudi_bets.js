// Barbudi's betting dialogs.

/** @import { Html } from "../parts/html.js" */
/** @import { BarbudiState, Command } from "../payloads.js" */
/** @import { Station } from "./stack.js" */

import { takesLateBets } from "../logic/barbudi.js";
import { say } from "../logic/language.js";
import { TypedAmount } from "../logic/typing.js";
import { button, picker, playerOptions } from "../parts/controls.js";
import { html } from "../parts/html.js";
import { commit, openLateBet } from "./commit.js";
import { AMOUNT_KEYS, amountPad } from "./pads.js";

/**
 * @param {Station} station
 * @param {BarbudiState} state
 */
export function openStake(station, { fader, stake, two_shot }) {
  const options = [
    { value: 1, label: say("dealer_round.one_shot") },
    { value: 2, label: say("dealer_round.two_shot") },
  ];
  let shots = two_shot ? 2 : 1;
  openWager(station, {
    title: say("dealer_round.stake_title", { player: fader ?? "" }),
    suggested: stake,
    choices: () => picker("shots", options, shots, (picked) => (shots = picked)),
    /** @returns {Command} */
    command: (amount) => ({ cmd: "stake", amount, two_shot: shots === 2 }),
  });
}

/**
 * @param {Station} station
 * @param {BarbudiState} state
 */
export function openCover(station, { players, shooter, fader, to_cover, uncovered }) {
  const options = playerOptions(players.filter((player) => player !== fader));
  let player = to_cover ?? shooter;
  openWager(station, {
    title: say("dealer_round.cover_title", { sum: station.table.money(uncovered) }),
    suggested: uncovered,
    choices: () => html`
      <h3>${say("dealer_round.player")}</h3>
      ${picker("player", options, player, (picked) => (player = picked))}
    `,
    /** @returns {Command | null} */
    command: (amount) => (amount && player ? { cmd: "cover", player, amount } : null),
  });
}

/**
 * @param {Station} station
 * @param {BarbudiState} state
 */
export function openSideBet(station, { players }) {
  const options = playerOptions(players);
  /** @type {number | null} */
  let forShooter = null;
  /** @type {number | null} */
  let forFader = null;
  openWager(station, {
    title: say("dealer_round.side_bet"),
    suggested: null,
    choices: () => html`
      <h3>${say("dealer_round.for_shooter")}</h3>
      ${picker("for-shooter", options, forShooter, (picked) => (forShooter = picked))}
      <h3>${say("dealer_round.for_fader")}</h3>
      ${picker("for-fader", options, forFader, (picked) => (forFader = picked))}
    `,
    /** @returns {Command | null} */
    command(amount) {
      if (!amount || !forShooter || !forFader) return null;
      return { cmd: "side_bet", for_shooter: forShooter, for_fader: forFader, amount };
    },
  });
}

/** @param {Station} station */
export function openDecline(station) {
  const onPress = () => commit(station, { cmd: "decline" });
  station.dialogs.open({
    title: say("dealer_round.decline_title"),
    size: "narrow",
    body: () => html`<p>${say("dealer_round.bets_go_back")}</p>`,
    actions: () => button(say("dealer_round.decline"), { id: "commit", look: "danger", onPress }),
  });
}

/**
 * @param {Station} station
 * @param {object} wager
 * @param {string} wager.title
 * @param {number | null} wager.suggested
 * @param {() => Html} wager.choices
 * @param {(amount: number) => Command | null} wager.command It gives null until all is filled in.
 */
export function openWager(station, { title, suggested, choices, command }) {
  const typed = new TypedAmount();
  typed.suggest(suggested);
  station.dialogs.open({
    title,
    keys: { ...AMOUNT_KEYS, Enter: "set" },
    body: () => html`
      <div class="column">${choices()}</div>
      ${amountPad(typed, station.table.state.currency)}
    `,
    actions() {
      const ready = command(typed.cents);
      const onPress = () => ready && commitBet(station, ready);
      return button(say("dealer_bets.set"), { id: "set", look: "go", disabled: !ready, onPress });
    },
  });
}

/**
 * Sends a bet. If a blank has closed the betting, it offers to book the bet as late.
 * @param {Station} station
 * @param {Command} command
 */
export async function commitBet(station, command) {
  const reply = await commit(station, command);
  if (!reply.ok && reply.reason === "not_now" && takesLateBets(station.table.state)) {
    openLateBet(station, command, reply.message);
  }
}
