// Barbudi's money: what is bet on the round, or what is due when it has ended.

/** @import { Table } from "../link/table.js" */
/** @import { Recall } from "../logic/recall.js" */
/** @import { BarbudiState, Wager } from "../payloads.js" */

import { nothingIsBet, roleName, roundJustEnded } from "../logic/barbudi.js";
import { say } from "../logic/language.js";
import { workLists } from "../logic/work.js";
import { button, idle } from "./controls.js";
import { html } from "./html.js";
import { keepPaged, pageKey } from "./pages.js";
import { recallBar } from "./recall.js";
import { showCut, showLists } from "./work.js";

const PAGE_SHOWN_MS = 5000;

/**
 * @param {Table} table
 * @param {BarbudiState} known
 * @param {Recall} [recall] Only a dealer has one. Without it, there is nothing to press.
 */
export function roundMoney(table, known, recall) {
  // Under the heading of a throw that waits, another throw's sums would be taken for its own.
  const state = known.proposal ? { ...known, sheet: null } : known;
  const settling = recall?.active || roundJustEnded(state);
  return html`
    <section
      id="money"
      class="panel work money fit"
      data-subject=${state.sheet?.seq}
      ref=${recall ? keepPaged : keepPagesTurning}
    >
      ${recall && recallBar(recall, state)}
      ${settling ? dues(table, state, recall) : bets(table, state)}
      ${pageKey()}
    </section>
  `;
}

/**
 * Nobody presses the players' display, so its pages turn by themselves.
 * @param {HTMLElement | null} box
 */
function keepPagesTurning(box) {
  if (!box) return;
  keepPaged(box);
  const turning = setInterval(() => {
    if (box.isConnected) box.querySelector("button")?.click();
    else clearInterval(turning);
  }, PAGE_SHOWN_MS);
}

/**
 * @param {Table} table
 * @param {BarbudiState} state
 * @param {Recall} [recall]
 */
function dues(table, state, recall) {
  if (table.workIsWithheld && !recall?.active) {
    const onPress = () => table.revealWork();
    const reveal = recall && button(say("dealer_round.reveal"), { id: "reveal", onPress });
    return [idle(say("dealer_round.withheld")), reveal];
  }
  const lists = workLists(state, table.layout);
  return [
    lists.length > 0 ? showLists(table, lists) : idle(say("dealer_work.no_money_moves")),
    showCut(table, state),
  ];
}

/**
 * @param {Table} table
 * @param {BarbudiState} state
 */
function bets(table, state) {
  // Sums may be left over from a correction, or from before a change of game.
  const sums = !table.workIsWithheld && [
    showLists(table, workLists(state, table.layout)),
    showCut(table, state),
  ];
  if (state.phase === "draw") return [sums, idle(say("dealer_round.how_to_draw"))];
  const covers = state.wagers.filter((wager) => wager.kind === "cover");
  const sideBets = state.wagers.filter((wager) => wager.kind === "side_bet");
  return [
    sums,
    stakeRows(table, state),
    wagerList(table, say("dealer_round.covers"), covers),
    wagerList(table, say("dealer_round.side_bets"), sideBets),
    nothingIsBet(state) && row(say("dealer_round.house_cut"), table.layout.cut),
  ];
}

/**
 * @param {Table} table
 * @param {BarbudiState} state
 */
function stakeRows(table, { stake, two_shot, first_half, uncovered, to_cover, phase }) {
  const kind = two_shot ? say("dealer_round.two_shot") : say("dealer_round.stake");
  const staked = stake === null ? say("dealer_round.no_stake") : table.money(stake);
  const open = phase === "betting" ? say("dealer_round.open") : say("dealer_round.goes_back");
  return [
    row(kind, staked, { id: "stake", look: "stake" }),
    first_half && row(say("dealer_round.first_half"), roleName(first_half)),
    uncovered > 0 && row(open, table.money(uncovered), { id: "uncovered", look: "open" }),
    to_cover && row(say("dealer_round.to_cover"), say("dealer_round.who", { player: to_cover })),
  ];
}

/** @param {Wager} wager */
export function whoseWager({ kind, for_shooter, for_fader }) {
  if (kind === "cover") return say("dealer_bets.player", { player: for_shooter });
  return say("dealer_round.against", { for_shooter, for_fader });
}

/**
 * @param {Table} table
 * @param {string} title
 * @param {Wager[]} wagers
 */
function wagerList(table, title, wagers) {
  if (wagers.length === 0) return null;
  const rows = wagers.map(
    (wager) => html`<li>${row(whoseWager(wager), table.money(wager.amount))}</li>`,
  );
  return html`<div class="listed"><h3>${title}</h3><ul>${rows}</ul></div>`;
}

/**
 * @param {string} words
 * @param {string} value
 * @param {{id?: string, look?: string}} [options]
 */
function row(words, value, { id, look } = {}) {
  return html`<p id=${id} class=${look}><span>${words}</span><b>${value}</b></p>`;
}
