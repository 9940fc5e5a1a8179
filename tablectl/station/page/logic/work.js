// Sorts what the last roll asks of a dealer into TAKE, PAY and MOVE, in working order. Every sum
// comes from the table; this only chooses and arranges the lines.

/** @import { Due, Layout, Settlement, State, Step } from "../payloads.js" */
/** @import { Group } from "./areas.js" */

import { groupBriefly, labelOf } from "./areas.js";
import { undoneCommands, undoWords } from "./undone.js";

/**
 * @typedef {"take" | "pay" | "move"} ListName
 * @typedef {{player: number, cents: number}} Share
 * @typedef {{kind: "single", words: string, note?: string, cents?: number}} SingleLine
 * @typedef {{kind: "areas", labels: string[]}} AreasLine
 * @typedef {{kind: "pays", stem: string, groups: Group[]}} PaysLine
 * @typedef {{kind: "shares", words?: string, shares: Share[]}} SharesLine
 * @typedef {{list: ListName} & (SingleLine | AreasLine | PaysLine | SharesLine)} Line
 * @typedef {{name: ListName, lines: Line[]}} WorkList
 */

/**
 * @typedef {object} Scope The part of the work that is one dealer's.
 * @property {(area: {section?: string, do: Step["do"]}) => boolean} [includes]
 * @property {number | null} [player] It narrows the keyed bets to one position.
 */

/** @type {ListName[]} */
const WORKING_ORDER = ["take", "pay", "move"];

/** @type {Record<Step["do"], {list: ListName, words: string}>} */
const REVERSALS = {
  pay: { list: "take", words: "Take back" },
  take: { list: "pay", words: "Give back" },
  push: { list: "move", words: "Put back" },
  move: { list: "move", words: "Move back" },
};

// More keyed bets than this would not fit on the screen, so each player gets a total instead.
const MOST_ITEMISED = 24;

/**
 * The lists that have anything in them.
 * @param {State} state
 * @param {Layout} layout
 * @param {Scope} [scope]
 * @returns {WorkList[]}
 */
export function workLists(state, layout, { includes = () => true, player = null } = {}) {
  const last = state.showing ? state.last : null;
  const linesOf = last?.adjustments ? takeBackLines : rollLines;
  const lines = linesOf({ ...state, last }, layout, { includes, player });
  return WORKING_ORDER.map((name) => ({
    name,
    lines: lines.filter((line) => line.list === name),
  })).filter((list) => list.lines.length > 0);
}

/**
 * A correction's own settlements would pay the roll twice, so only the differences are listed.
 * @param {State} state
 * @param {Layout} layout
 * @param {Required<Scope>} scope
 * @returns {Line[]}
 */
function takeBackLines(state, layout, { includes, player }) {
  const lines = totalLines(ofPlayer(state.dues, player));
  for (const { command } of undoneCommands(state)) {
    const words = undoWords(command, layout);
    lines.push({ list: "move", kind: "single", words, cents: command.amount });
  }
  return state.dues.length > 0 ? lines : [...lines, ...areaLines(state, layout, includes)];
}

/**
 * @param {State} state
 * @param {Layout} layout
 * @param {Required<Scope>} scope
 * @returns {Line[]}
 */
function rollLines(state, layout, { includes, player }) {
  /** @type {Settlement[]} */
  const moves = ofPlayer(state.last?.moves ?? [], player);
  /** @type {Settlement[]} */
  const settlements = ofPlayer([...(state.last?.settlements ?? [])], player);
  const keyed = [...settlements, ...moves].filter(({ bet, net = 0 }) =>
    includes({ section: layout.bets[bet]?.section, do: net > 0 ? "pay" : "take" }),
  );
  if (state.game === "barbudi" || keyed.length > MOST_ITEMISED) {
    return [...totalLines(ofPlayer(state.dues, player)), ...keyedLines(moves, layout)];
  }
  if (player) return keyedLines(keyed, layout);

  /** @param {Step} step */
  const notKeyed = (step) => includes(step) && !keyed.some(({ bet }) => bet === step.area);
  return [...keyedLines(keyed, layout), ...areaLines(state, layout, notKeyed)];
}

/**
 * @template {{player: number}} Row
 * @param {Row[]} rows
 * @param {number | null} player
 */
function ofPlayer(rows, player) {
  return player ? rows.filter((row) => row.player === player) : rows;
}

/**
 * What each player owes and is owed, in all.
 * @param {Due[]} dues
 */
function totalLines(dues) {
  /** @type {Line[]} */
  const lines = [];
  for (const list of /** @type {const} */ (["take", "pay"])) {
    const owing = dues.filter((due) => due[list] > 0);
    const shares = owing.map((due) => ({ player: due.player, cents: due[list] }));
    if (shares.length > 0) lines.push({ list, kind: "shares", shares });
  }
  return lines;
}

/**
 * A line for each bet that was keyed in, with the players who have it.
 * @param {Settlement[]} settlements
 * @param {Layout} layout
 * @returns {Line[]}
 */
function keyedLines(settlements, layout) {
  /** @type {Map<string, Line & SharesLine>} */
  const lines = new Map();
  for (const settlement of settlements) {
    const { list, words, cents } = whatToDo(settlement, layout);
    const key = `${list} ${words}`;
    const line = lines.get(key) ?? { list, kind: "shares", words, shares: [] };
    line.shares.push({ player: settlement.player, cents });
    lines.set(key, line);
  }
  return [...lines.values()];
}

/**
 * @param {Settlement} settlement
 * @param {Layout} layout
 * @returns {{list: ListName, words: string, cents: number}}
 */
function whatToDo({ bet, stake, net, to }, layout) {
  const label = labelOf(bet, layout);
  if (to) {
    const number = layout.bets[to]?.number;
    return { list: "move", words: `${label} to the ${number}`, cents: stake };
  }
  if (!net) return { list: "move", words: `${label}, push`, cents: stake };
  return { list: net < 0 ? "take" : "pay", words: label, cents: Math.abs(net) };
}

/**
 * The areas of the cloth, for the chips that nobody keyed in.
 * @param {State} state
 * @param {Layout} layout
 * @param {(step: Step) => boolean} includes
 * @returns {Line[]}
 */
function areaLines({ work, reverse }, layout, includes) {
  const toReverse = groupBriefly(reverse.filter(includes), layout);
  const steps = work.filter((step) => includes(step) && !step.already);
  const groups = groupBriefly(steps, layout);
  return [
    ...toReverse.map(reversalLine),
    ...takeLines(groups.filter((group) => group.action === "take")),
    ...payLines(groups.filter((group) => group.action === "pay")),
    ...moveLines(groups, layout),
  ];
}

/**
 * @param {Group} group
 * @returns {Line}
 */
function reversalLine({ action, label, pays }) {
  const { list, words } = REVERSALS[action];
  return { list, kind: "single", words: `${words}: ${label}`, note: pays };
}

/**
 * @param {Group[]} groups
 * @returns {Line[]}
 */
function takeLines(groups) {
  const labels = groups.map((group) => group.label);
  return labels.length > 0 ? [{ list: "take", kind: "areas", labels }] : [];
}

/**
 * A bet whose numbers pay differently gets one line, as in "Lay: 4/10 at 1:2, 5/9 at 2:3".
 * @param {Group[]} groups
 */
function payLines(groups) {
  const numbered = groups.filter((group) => group.numbers.length > 0);
  /** @type {Line[]} */
  const lines = [];
  for (const group of groups) {
    const family = numbered.filter((other) => other.stem === group.stem);
    if (family.length < 2 || !family.includes(group)) {
      lines.push({ list: "pay", kind: "single", words: group.label, note: group.pays });
    } else if (group === family[0]) {
      lines.push({ list: "pay", kind: "pays", stem: group.stem, groups: family });
    }
  }
  return lines;
}

/**
 * @param {Group[]} groups
 * @param {Layout} layout
 */
function moveLines(groups, layout) {
  /** @type {Line[]} */
  const lines = [];
  for (const { action, label, to } of groups) {
    if (action === "push") {
      lines.push({ list: "move", kind: "single", words: label, note: "push" });
    } else if (action === "move") {
      const destination = Object.values(layout.bets).find((bet) => bet.label === to);
      lines.push({ list: "move", kind: "single", words: `${label} to the ${destination?.number}` });
    }
  }
  return lines;
}
