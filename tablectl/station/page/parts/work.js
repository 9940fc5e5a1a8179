// Draws TAKE, PAY and MOVE.

/** @import { Table } from "../link/table.js" */
/** @import { Group } from "../logic/areas.js" */
/** @import { Line, Scope, Share, WorkList } from "../logic/work.js" */

import { workLists } from "../logic/work.js";
import { button, idle } from "./controls.js";
import { keepFitted } from "./fit.js";
import { html } from "./html.js";

const HEADINGS = { take: "▼ TAKE", pay: "▲ PAY", move: "► MOVE" };

/**
 * @param {Table} table
 * @param {{scope: Scope, whenIdle: string, hidden?: boolean}} options
 */
export function workPanel(table, { scope, whenIdle, hidden }) {
  return html`
    <section id="work" class="panel work fit" hidden=${hidden} ref=${keepFitted}>
      ${panelContents(table, scope, whenIdle)}
    </section>
  `;
}

/**
 * @param {Table} table
 * @param {Scope} scope
 * @param {string} whenIdle
 */
function panelContents(table, scope, whenIdle) {
  const lists = workLists(table.state, table.layout, scope);
  if (lists.length === 0) return idle(whenIdle);
  if (!table.workIsWithheld) return showLists(table, lists);
  return html`
    <div class="idle">
      <p>Rolled before this screen was back. It may be paid already.</p>
      ${button("Show what it paid", { id: "reveal", onPress: () => table.revealWork() })}
    </div>
  `;
}

/**
 * @param {Table} table
 * @param {WorkList[]} lists
 */
export function showLists(table, lists) {
  return lists.map(
    ({ name, lines }) => html`
      <div class=${name}>
        <h3>${HEADINGS[name]}</h3>
        <ul id=${name}>${lines.map((line) => showLine(table, line))}</ul>
      </div>
    `,
  );
}

/**
 * @param {Table} table
 * @param {Line} line
 */
function showLine(table, line) {
  switch (line.kind) {
    case "single": {
      const note = line.cents ? table.money(line.cents) : line.note;
      return html`<li><span>${line.words}</span>${note && html`<b>${note}</b>`}</li>`;
    }
    case "areas":
      return html`<li class="run">${line.labels.map((label) => html`<span>${label}</span>`)}</li>`;
    case "pays":
      return html`
        <li class="shares"><span class="bet">${line.stem}</span>${line.groups.map(showPay)}</li>
      `;
    case "shares":
      return html`
        <li class="shares">
          ${line.words && html`<span class="bet">${line.words}</span>`}
          ${line.shares.map((share) => showShare(table, share))}
        </li>
      `;
  }
}

/** @param {Group} group */
function showPay({ numbers, pays }) {
  return html`<span class="share"><span>${numbers.join("/")} at </span>${pays}</span>`;
}

/**
 * @param {Table} table
 * @param {Share} share
 */
function showShare(table, { player, cents }) {
  return html`<span class="share"><i>${player}</i>${table.money(cents)}</span>`;
}
