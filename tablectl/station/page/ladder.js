// Common stakes for what has just won, and what each is paid.

import { oddAmount } from "./bets.js";
import { button, fill, fitted, h } from "./dom.js";
import { money, table } from "./table.js";
import { grouped, withheld } from "./work.js";

const ROWS = 2;

/** Bets that pay alike share a row. Even money goes last, as it needs no ladder. */
function rowsOf(work) {
  const rows = new Map();
  for (const step of work.filter((step) => step.pays && !step.already)) {
    const rungs = table.layout.bets[step.area]?.ladders[step.pays] ?? [];
    const key = JSON.stringify([step.pays, rungs]);
    if (!rows.has(key)) rows.set(key, { pays: step.pays, rungs, steps: [] });
    rows.get(key).steps.push(step);
  }
  return [...rows.values()].sort((a, b) => (a.pays === "1:1") - (b.pays === "1:1"));
}

function drawRow({ pays, rungs, steps }) {
  const names = grouped(steps).map((step) => step.label).join(" · ");
  const head = button(".head", [h("small", names), h("b", pays)], () => oddAmount(steps.map((step) => step.area)));
  return h(".rungs", head, rungs.map(({ stake, winnings }) => h(".rung", h("small", money(stake)), h("b", money(winnings)))));
}

export function ladder() {
  let [page, seq, rows] = [0, null, []];
  const node = fitted(".ladder#ladder");
  const more = button("#more", "", () => (page += 1));
  const odd = button("#odd", "Odd amount", () => oddAmount(rows.flatMap((row) => row.steps.map((step) => step.area))));

  function draw(state) {
    if (seq !== state.last?.seq) [page, seq] = [0, state.last?.seq];
    rows = withheld(state) ? [] : rowsOf(state.work);
    const pages = Math.ceil(rows.length / ROWS);
    const at = page % pages || 0;
    [more.hidden, odd.disabled] = [pages < 2 || node.hidden, !rows.length];
    fill(more, [at, pages], () => `More ${at + 1}/${pages}`);
    fill(node, [rows, at], () => (rows.length ? rows.slice(at * ROWS, (at + 1) * ROWS).map(drawRow) : h("p.idle", "Touch an area to see what a stake is paid")));
  }
  return { node, buttons: [odd, more], draw };
}
