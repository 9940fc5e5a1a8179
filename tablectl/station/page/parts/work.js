// Draws TAKE, PAY and MOVE.

/** @import { Table } from "../link/table.js" */
/** @import { Group } from "../logic/areas.js" */
/** @import { Recall } from "../logic/recall.js" */
/** @import { Line, ListName, Scope, Share, WorkList } from "../logic/work.js" */
/** @import { Html } from "./html.js" */
/** @import { State } from "../payloads.js" */

import { say } from "../logic/language.js";
import { stakesList, workLists } from "../logic/work.js";
import { commissionLine } from "./commissions.js";
import { button, idle } from "./controls.js";
import { classes, html } from "./html.js";
import { keepPaged, pageKey } from "./pages.js";
import { recallBar } from "./recall.js";

/** @type {Record<ListName, (player: number | null) => string>} */
const HEADINGS = {
  commission: () => say("dealer_work.commission"),
  take: () => say("dealer_work.take"),
  pay: () => say("dealer_work.pay"),
  move: () => say("dealer_work.move"),
  leave: () => say("dealer_work.leave"),
  stakes: (player) => say("dealer_bets.has_up", { player: player ?? "" }),
};
// A longer line goes on in another, so that each is short enough for a page.
const MOST_SHARES_IN_A_LINE = 5;

/**
 * @typedef {object} WorkOptions
 * @property {Scope} scope
 * @property {string} whenIdle
 * @property {Recall} [recall]
 * @property {number | null} [player] This player's sums stand out from the others'.
 * @property {boolean} [withStakes] That player's bets are listed too.
 * @property {Html} [closeKey]
 * @property {boolean} [hidden]
 */

/**
 * @param {Table} table
 * @param {State} state
 * @param {WorkOptions} options
 */
export function workPanel(table, state, options) {
  const { recall, closeKey, hidden, player } = options;
  return html`
    <section
      id="work"
      key="work"
      class="panel work fit"
      hidden=${hidden}
      data-subject="${state.sheet?.seq} ${state.charges.at(-1)?.seq} ${player}"
      ref=${keepPaged}
    >
      ${closeKey}${recall && recallBar(recall, state)}
      ${panelContents(table, state, options)}${pageKey()}
    </section>
  `;
}

/**
 * @param {Table} table
 * @param {State} state
 * @param {WorkOptions} options
 */
function panelContents(table, state, { scope, whenIdle, recall, player, withStakes }) {
  const lists = workLists(state, table.layout, scope);
  const stakes = player && withStakes ? stakesList(state, table.layout, player) : [];
  if (lists.length + stakes.length === 0) return idle(whenIdle);
  const current = lists.filter((list) => list.name === "commission");
  if (table.workIsWithheld && !recall?.active && lists.length > current.length) {
    return html`
      ${showLists(table, current)}
      <div class="idle">
        <p>${say("dealer_work.withheld")}</p>
        ${button(say("dealer_work.reveal"), { id: "reveal", onPress: () => table.revealWork() })}
      </div>
      ${showLists(table, stakes, player)}
    `;
  }
  return [
    state.sheet?.game &&
      html`<p id="left-over" class="recalled">${say("dealer_work.left_over")}</p>`,
    showLists(table, [...lists, ...stakes], player),
    showCut(table, state),
  ];
}

/**
 * @param {Table} table
 * @param {WorkList[]} lists
 * @param {number | null} [chosen]
 */
export function showLists(table, lists, chosen = null) {
  return lists.map(
    ({ name, lines }) => html`
      <div class="list ${name}">
        <h3>${HEADINGS[name](chosen)}</h3>
        <ul id=${name}>${lines.map((line) => showLine(table, line, chosen))}</ul>
      </div>
    `,
  );
}

/**
 * What the house keeps of a round between players, or gives back when one is mended.
 * @param {Table} table
 * @param {State} state
 */
export function showCut(table, { sheet }) {
  if (sheet?.cut === undefined || sheet.cut === null) return null;
  const words = sheet.cut < 0 ? say("dealer_work.cut_back") : say("dealer_work.cut");
  return html`
    <p id="cut" class=${classes({ back: sheet.cut < 0 })}>
      <span>${words}</span><b>${table.money(Math.abs(sheet.cut))}</b>
    </p>
  `;
}

/**
 * @param {Table} table
 * @param {Line} line
 * @param {number | null} chosen
 */
function showLine(table, line, chosen) {
  const roll = line.roll && html`<em>${say("dealer_work.of_roll", { roll: line.roll })}</em> `;
  switch (line.kind) {
    case "single": {
      const note = line.cents ? table.money(line.cents) : line.note;
      return html`<li><span>${roll}${line.words}</span>${note && html`<b>${note}</b>`}</li>`;
    }
    case "charge":
      return commissionLine(line, showShare(table, line, chosen));
    case "areas":
      return html`
        <li class="run">${roll}${line.labels.map((label) => html`<span>${label}</span>`)}</li>
      `;
    case "pays":
      return html`
        <li class="shares">
          <span class="bet">${roll}${line.stem}</span>${line.groups.map(showPay)}
        </li>
      `;
    case "shares":
      if (!line.words) {
        const totals = line.shares.map((share) => showShare(table, share, chosen));
        return totals.map((total) => html`<li class="lone">${total}</li>`);
      }
      return inShortRuns(line.shares).map(
        (shares) => html`
          <li class="shares">
            <span class="bet">${line.words}</span>
            ${shares.map((share) => showShare(table, share, chosen))}
          </li>
        `,
      );
  }
}

/** @param {Share[]} shares */
function inShortRuns(shares) {
  const runs = [];
  for (let first = 0; first < shares.length; first += MOST_SHARES_IN_A_LINE) {
    runs.push(shares.slice(first, first + MOST_SHARES_IN_A_LINE));
  }
  return runs;
}

/** @param {Group} group */
function showPay({ numbers, pays }) {
  const words = say("dealer_work.numbers_at", { numbers });
  return html`<span class="share"><span>${words} </span>${pays}</span>`;
}

/**
 * @param {Table} table
 * @param {Share} share
 * @param {number | null} chosen
 */
function showShare(table, { player, cents }, chosen) {
  const look = classes({ share: true, own: player === chosen });
  return html`<span class=${look}><i>${player}</i>${table.money(cents)}</span>`;
}
