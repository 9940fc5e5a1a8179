// Barbudi's money: what is bet on the round, or what is due when it has ended.

/** @import { Table } from "../link/table.js" */
/** @import { BarbudiState, Wager } from "../payloads.js" */

import { nothingIsBet, roundJustEnded } from "../logic/barbudi.js";
import { workLists } from "../logic/work.js";
import { button, idle } from "./controls.js";
import { keepFitted } from "./fit.js";
import { html } from "./html.js";
import { showLists } from "./work.js";

const MOST_WAGERS_LISTED = 6;

/**
 * @param {Table} table
 * @param {BarbudiState} state
 */
export function roundMoney(table, state) {
  return html`
    <section id="money" class="panel work money fit" ref=${keepFitted}>
      ${roundJustEnded(state) ? dues(table, state) : bets(table, state)}
    </section>
  `;
}

/**
 * @param {Table} table
 * @param {BarbudiState} state
 */
function dues(table, state) {
  if (table.workIsWithheld) {
    const reveal = button("Show it", { id: "reveal", onPress: () => table.revealWork() });
    return [idle("The last round ended before this screen was back."), reveal];
  }
  const lists = workLists(state, table.layout);
  const cut = state.last?.commission;
  return [
    lists.length > 0 ? showLists(table, lists) : idle("No money moves"),
    cut !== undefined && row("Cut", table.money(cut), { id: "cut" }),
  ];
}

/**
 * @param {Table} table
 * @param {BarbudiState} state
 */
function bets(table, state) {
  if (state.phase === "draw") return idle("Each player throws one die. The highest shoots.");
  const takenBack = state.showing && state.last?.adjustments && !table.workIsWithheld;
  const covers = state.wagers.filter((wager) => wager.kind === "cover");
  const sideBets = state.wagers.filter((wager) => wager.kind === "side_bet");
  return [
    takenBack && showLists(table, workLists(state, table.layout)),
    stakeRows(table, state),
    wagerList(table, "Covers", covers, (wager) => `Player ${wager.for_shooter}`),
    wagerList(table, "Side bets", sideBets, (wager) => `${wager.for_shooter} v ${wager.for_fader}`),
    nothingIsBet(state) && row("House cut", table.layout.cut),
  ];
}

/**
 * @param {Table} table
 * @param {BarbudiState} state
 */
function stakeRows(table, { stake, two_shot, first_half, uncovered, to_cover, phase }) {
  const staked = stake === null ? "none" : table.money(stake);
  const openWords = phase === "betting" ? "Open" : "Goes back";
  return [
    row(two_shot ? "Two-shot" : "Stake", staked, { id: "stake", look: "stake" }),
    first_half && row("First half", first_half),
    uncovered > 0 && row(openWords, table.money(uncovered), { id: "uncovered", look: "open" }),
    to_cover && row("To cover", `player ${to_cover}`),
  ];
}

/**
 * @param {Table} table
 * @param {string} title
 * @param {Wager[]} wagers
 * @param {(wager: Wager) => string} whose
 */
function wagerList(table, title, wagers, whose) {
  if (wagers.length === 0) return null;
  const latest = wagers.slice(-MOST_WAGERS_LISTED);
  const earlier = wagers.length - latest.length;
  return html`
    <h3>${title}</h3>
    ${earlier > 0 && row(`${earlier} earlier`, "")}
    <div class="listed">${latest.map((wager) => row(whose(wager), table.money(wager.amount)))}</div>
  `;
}

/**
 * @param {string} words
 * @param {string} value
 * @param {{id?: string, look?: string}} [options]
 */
function row(words, value, { id, look } = {}) {
  return html`<p id=${id} class=${look}><span>${words}</span><b>${value}</b></p>`;
}
