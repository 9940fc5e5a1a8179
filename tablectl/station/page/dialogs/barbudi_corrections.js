// Puts right one cover, side bet or die of the draw, and leaves the others as they are.

/** @import { BarbudiState, Command, Wager } from "../payloads.js" */
/** @import { Station } from "./stack.js" */

import { takesLateBets } from "../logic/barbudi.js";
import { say } from "../logic/language.js";
import { FACES } from "../logic/numbers.js";
import { button, picker } from "../parts/controls.js";
import { die } from "../parts/dice.js";
import { html } from "../parts/html.js";
import { keepPaged, pageKey } from "../parts/pages.js";
import { whoseWager } from "../parts/round_money.js";
import { commitBet, openWager } from "./barbudi_bets.js";
import { commit } from "./commit.js";

const NOT_THROWN = 0;

/**
 * A draw can be mended until anything else is keyed.
 * @param {BarbudiState} state
 */
export function canMend(state) {
  const takesBets = state.phase === "betting" || takesLateBets(state);
  return (takesBets && state.wagers.length > 0) || Object.values(state.draw).some(Boolean);
}

/**
 * @param {Station} station
 * @param {BarbudiState} state
 */
export function openCorrection(station, state) {
  if (state.wagers.length > 0) openWagerList(station);
  else openDrawCorrection(station, state);
}

/** @param {Station} station */
function openWagerList(station) {
  const { table, dialogs } = station;

  /**
   * @param {Wager} wager
   * @param {number} index
   */
  const wagerKey = (wager, index) => {
    const label = html`<span>${wagerWords(wager)}</span><b>${table.money(wager.amount)}</b>`;
    const onPress = () => openWagerCorrection(station, wager);
    return html`<li>${button(label, { id: `wager-${index}`, onPress })}</li>`;
  };

  dialogs.open({
    title: say("dealer_round.which_is_wrong"),
    body: () => html`
      <div class="work wager-keys fit" ref=${keepPaged}>
        <ul>${table.state.wagers?.map(wagerKey)}</ul>
        ${pageKey()}
      </div>
    `,
  });
}

/** @param {Wager} wager */
function wagerWords(wager) {
  const whose = whoseWager(wager);
  if (wager.kind === "cover") return say("dealer_round.cover_of", { whose });
  return say("dealer_round.side_bet_of", { whose });
}

/**
 * @param {Station} station
 * @param {Wager} wager
 */
function openWagerCorrection(station, wager) {
  const { for_shooter, for_fader, amount: was } = wager;
  const side_bet = wager.kind === "side_bet";

  /** @type {(amount: number) => Command} */
  const mended = (amount) => ({ cmd: "mend_wager", for_shooter, for_fader, was, amount, side_bet });

  openWager(station, {
    title: wagerWords(wager),
    suggested: was,
    choices: () =>
      button(say("dealer_round.remove"), {
        id: "remove",
        look: "danger",
        onPress: () => commitBet(station, mended(0)),
      }),
    command: (amount) => (amount ? mended(amount) : null),
  });
}

/**
 * @param {Station} station
 * @param {BarbudiState} state
 */
function openDrawCorrection(station, { draw }) {
  const players = Object.keys(draw).map(Number);
  const dice = { ...draw };
  const thrown = players.filter((player) => draw[player]);
  const faces = [
    ...FACES.map((face) => ({ value: face, label: die(face) })),
    { value: NOT_THROWN, label: "✕" },
  ];
  let chosen = thrown[thrown.length - 1];

  /** @param {number} player */
  const option = (player) => ({
    value: player,
    label: html`${player}${dice[player] ? die(dice[player]) : null}`,
  });
  const onPress = () =>
    commit(station, { cmd: "mend_draw", players, dice: players.map((player) => dice[player]) });

  station.dialogs.open({
    title: say("dealer_round.whose_draw"),
    size: "medium",
    body: () => html`
      <div class="column draws">
        ${picker("player", thrown.map(option), chosen, (player) => (chosen = player))}
        ${picker("right-first", faces, dice[chosen], (face) => (dice[chosen] = face))}
      </div>
    `,
    actions: () => button(say("dealer_box.put_it_right"), { id: "commit", look: "go", onPress }),
  });
}
