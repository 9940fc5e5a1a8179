// TAKE, PAY and MOVE, in working order. Every figure comes from the table.

import { button, fill, fitted, h, spaced } from "./dom.js";
import { label, money, table } from "./table.js";

const HEADINGS = { take: "▼ TAKE", pay: "▲ PAY", move: "► MOVE" };
const BACK = { pay: ["take", "Take back"], take: ["pay", "Give back"], push: ["move", "Put back"], move: ["move", "Move back"] };
const MOST_ITEMISED = 24;

/** "Place 4" and "Place 5" share a line when the dealer does the same with both. */
export function grouped(steps) {
  const lines = new Map();
  for (const step of steps) {
    const [, stem, number] = step.label.match(/^(.*) (\d+)$/) ?? [null, step.label];
    const key = [step.do, stem, step.pays, Boolean(number)].join("|");
    if (lines.has(key)) lines.get(key).label += `, ${number}`;
    else lines.set(key, { ...step, stem });
  }
  return [...lines.values()];
}

/** Twenty one-roll bets lose on every roll, and nobody needs them read out. */
function briefly(steps) {
  const swept = (step) => step.do === "take" && step.section === "centre" && step.one_roll;
  const others = steps.some(swept) ? [{ do: "take", label: "One-roll bets" }] : [];
  return [...grouped(steps.filter((step) => !swept(step))), ...others];
}

const line = (what, note) => h("li", h("span", what), note && h("b", note));
const share = (player, cents) => h("span.share", h("i", player), money(cents));

function areaLines({ work, reverse }, wanted, add) {
  for (const step of briefly(reverse.filter(wanted))) {
    const [list, words] = BACK[step.do];
    add(list, line(`${words}: ${step.label}`, step.pays));
  }
  const steps = briefly(work.filter((step) => wanted(step) && !step.already));
  const taken = steps.filter((step) => step.do === "take");
  if (taken.length) add("take", h("li.run", taken.map((step) => h("span", step.label))));
  for (const step of steps.filter((step) => step.do !== "take")) {
    const kin = steps.filter((other) => other.pays && other.stem === step.stem && other.label !== other.stem);
    if (step.do === "push") add("move", line(step.label, "push"));
    else if (step.to) add("move", line(`${step.label} to the ${step.to.split(" ").at(-1)}`));
    else if (kin.length < 2 || !kin.includes(step)) add("pay", line(step.label, step.pays));
    else if (step === kin[0]) add("pay", h("li.shares", h("span.bet", step.stem), kin.map(byNumber)));
  }
}

const byNumber = ({ label, stem, pays }) => h("span.share", h("span", label.slice(stem.length + 1).replaceAll(", ", "/"), " at "), pays);

function totalLines(dues, add) {
  for (const list of ["take", "pay"]) {
    const owed = dues.filter((due) => due[list]);
    if (owed.length) add(list, h("li.shares", owed.map((due) => share(due.player, due[list]))));
  }
}

function betLines(rows, add) {
  const lines = new Map();
  for (const row of rows) {
    const list = row.to || !row.net ? "move" : row.net < 0 ? "take" : "pay";
    const words = label(row.bet) + (row.to ? ` to the ${row.to.split("_").at(-1)}` : row.net ? "" : ", push");
    if (!lines.has(list + words)) add(list, lines.set(list + words, h("li.shares", h("span.bet", words))).get(list + words));
    lines.get(list + words).append(share(row.player, list === "move" ? row.stake : row.net));
  }
}

/** `wanted` picks the areas; `player` narrows tracked bets to one position. */
export function workLists(state, { wanted = () => true, player = null } = {}) {
  const lists = { take: [], pay: [], move: [] };
  const add = (list, item) => lists[list].push(item);
  const last = state.showing ? state.last : {};
  const his = (row) => !player || row.player === player;
  const mine = (row) => his(row) && wanted({ section: table.layout.bets[row.bet]?.section, do: row.net > 0 ? "pay" : "take" });
  const rows = [...(last.settlements ?? []), ...(last.moves ?? [])];

  if (last.adjustments) {
    totalLines(state.dues.filter(his), add); // its settlements would pay the roll twice
    for (const { command } of last.undone) {
      const what = command.bet ? label(command.bet) : spaced(command.cmd);
      add("move", line(`Undo ${what}${command.player ? `, player ${command.player}` : ""}`, command.amount > 0 && money(command.amount)));
    }
    if (!state.dues.length) areaLines(state, wanted, add);
  } else if (state.game === "barbudi" || rows.filter(mine).length > MOST_ITEMISED) {
    totalLines(state.dues.filter(his), add);
    betLines((last.moves ?? []).filter(his), add);
  } else {
    const shown = rows.filter(mine);
    betLines(shown, add);
    const untracked = (step) => wanted(step) && !player && !shown.some((row) => row.bet === step.area);
    areaLines(state, untracked, add);
  }
  return Object.entries(lists).filter(([, items]) => items.length).map(([list, items]) => h(`.${list}`, h("h3", HEADINGS[list]), h(`ul#${list}`, items)));
}

/** After an outage, the last roll may long since have been paid. */
export const withheld = (state) => state.showing && table.earlier === state.last.seq;

export function workPanel(idle, options = () => ({})) {
  const node = fitted("section.panel.work#work");
  const reveal = () => (table.earlier = null);

  function draw(state) {
    const chosen = options();
    fill(node, [state.showing && state.last.seq, withheld(state), chosen, table.layout.rules], () => {
      const lists = workLists(state, chosen);
      if (!lists.length) return h("p.idle", idle);
      if (!withheld(state)) return lists;
      return h(".idle", h("p", "Rolled before this screen was back. It may be paid already."), button("#reveal", "Show what it paid", reveal));
    });
  }
  return { node, draw };
}
