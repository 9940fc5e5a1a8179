// Arranges the dealer's sheet into lists, in working order. The table has decided every line and
// every sum; this only gathers those that belong together, and words them.

/** @import { AnyCommand, Charge, Layout, SheetLine, State, Step } from "../payloads.js" */
/** @import { Group } from "./areas.js" */

import { groupBriefly, labelOf } from "./areas.js";
import { say } from "./language.js";
import { undoWords } from "./undone.js";

/**
 * @typedef {"commission" | "take" | "pay" | "move" | "leave" | "stakes"} ListName
 * @typedef {{player: number, cents: number}} Share
 * @typedef {{kind: "single", words: string, note?: string, cents?: number}} SingleLine
 * @typedef {{kind: "areas", labels: string[]}} AreasLine
 * @typedef {{kind: "pays", stem: string, groups: Group[]}} PaysLine
 * @typedef {{kind: "shares", words?: string, shares: Share[]}} SharesLine
 * @typedef {{kind: "charge", seq: number, words: string} & Share} ChargeLine
 * @typedef {SingleLine | AreasLine | PaysLine | SharesLine | ChargeLine} LineContents
 * @typedef {{list: ListName, roll?: number} & LineContents} Line
 * @typedef {{name: ListName, lines: Line[]}} WorkList
 * @typedef {Share & {list: ListName, words?: string}} Sum
 */

/**
 * @typedef {object} Scope The part of the work that is one dealer's.
 * @property {(step: Step) => boolean} [area]
 * @property {(bet: string) => boolean} [keyed]
 */

// A commission comes first, because it is for the bet that is being made at this moment.
/** @type {ListName[]} */
const WORKING_ORDER = ["commission", "take", "pay", "move", "leave"];

/**
 * The lists that have anything in them.
 * @param {State} state
 * @param {Layout} layout
 * @param {Scope} [scope]
 * @returns {WorkList[]}
 */
export function workLists(state, layout, { area = () => true, keyed = () => true } = {}) {
  const charges = state.charges.filter(({ bet }) => keyed(bet));
  const sums = (state.sheet?.lines ?? []).filter(({ bet }) => !bet || keyed(bet));
  const lines = [
    ...charges.map((charge) => chargeLine(charge, layout)),
    ...gathered(sums.map((line) => sumInWords(line, state, layout))),
    ...undoLines(state, layout),
    ...areaLines(state, layout, area),
  ];
  return WORKING_ORDER.map((name) => ({
    name,
    lines: lines.filter((line) => line.list === name),
  })).filter((list) => list.lines.length > 0);
}

/**
 * All of one player's bets, since a zone of the layout has room to show only one.
 * @param {State} state
 * @param {Layout} layout
 * @param {number} player
 * @returns {WorkList[]}
 */
export function stakesList({ bets, off }, layout, player) {
  /** @type {Line[]} */
  const lines = Object.entries(bets?.[player] ?? {}).map(([name, cents]) => {
    const bet = labelOf(name, layout);
    const words = off?.[player]?.includes(name) ? say("dealer_bets.is_off", { bet }) : bet;
    return { list: "stakes", kind: "single", words, cents };
  });
  return lines.length > 0 ? [{ name: "stakes", lines }] : [];
}

/**
 * Players for whom the dealer does the same thing share a line.
 * @param {Sum[]} sums
 * @returns {Line[]}
 */
function gathered(sums) {
  /** @type {Map<string, Line & SharesLine>} */
  const lines = new Map();
  for (const { list, words, player, cents } of sums) {
    const key = `${list} ${words}`;
    const line = lines.get(key) ?? { list, kind: "shares", words, shares: [] };
    line.shares.push({ player, cents });
    lines.set(key, line);
  }
  return [...lines.values()];
}

/**
 * Each has a line of its own, in the order in which the bets were made.
 * @param {Charge} charge
 * @param {Layout} layout
 * @returns {Line}
 */
function chargeLine({ seq, player, bet, cents }, layout) {
  const label = labelOf(bet, layout);
  const words =
    cents > 0
      ? say("dealer_work.take_commission", { bet: label })
      : say("dealer_work.give_back", { bet: label });
  return { list: "commission", kind: "charge", seq, words, player, cents: Math.abs(cents) };
}

/**
 * @param {SheetLine} line
 * @param {State} state
 * @param {Layout} layout
 * @returns {Sum}
 */
function sumInWords(line, state, layout) {
  const { player, cents } = line;
  const bet = line.bet && labelOf(line.bet, layout);
  if (!bet) {
    // Areas are listed beside these totals, and must not be paid a second time for keyed bets.
    const hasAreas = (state.sheet?.game ?? state.game) !== "barbudi";
    const words = hasAreas ? say("dealer_work.keyed_in_all") : undefined;
    return { list: line.do === "take" ? "take" : "pay", words, player, cents };
  }
  switch (line.do) {
    case "push":
      return { list: "move", words: say("dealer_work.bet_pushes", { bet }), player, cents };
    case "move": {
      const number = layout.bets[line.to ?? ""]?.number ?? "";
      return { list: "move", words: say("dealer_work.moves", { bet, number }), player, cents };
    }
    case "restake":
      return { list: "move", words: say("dealer_work.restake", { bet }), player, cents };
    default:
      return { list: line.do, words: bet, player, cents };
  }
}

/**
 * A craps stake that was undone needs no line here, since the sheet says what should now be up.
 * @param {State} state
 * @param {Layout} layout
 * @returns {Line[]}
 */
function undoLines({ sheet, last }, layout) {
  const undone = (sheet && last?.undone) || [];
  return undone
    .map((row) => /** @type {AnyCommand} */ (row.command))
    .filter(({ cmd }) => cmd !== "bet" && cmd !== "spread")
    .map((command) => ({
      list: "move",
      kind: "single",
      words: undoWords(command, layout),
      cents: command.amount ?? undefined,
    }));
}

/**
 * The areas of the cloth, for the chips that nobody keyed in.
 * @param {State} state
 * @param {Layout} layout
 * @param {(step: Step) => boolean} includes
 * @returns {Line[]}
 */
function areaLines(state, layout, includes) {
  const { sheet, amended_rolls: amended = [] } = state;
  if (!sheet) return [];
  const wanted = (/** @type {Step} */ step) =>
    includes(step) && !sheet.keyed_areas.includes(step.area);
  // Where an amendment changes several rolls, the dealer must know which one's chips are meant.
  const ofAmended = amended.flatMap((roll) =>
    rollsLines(roll, layout, wanted).map((line) =>
      amended.length > 1 ? { ...line, roll: roll.seq } : line,
    ),
  );
  return [...rollsLines(state, layout, wanted), ...ofAmended];
}

/**
 * Every area's work, whichever roll it is for.
 * @param {State} state
 */
export function stepsIn({ work, amended_rolls: amended = [] }) {
  return [...work, ...amended.flatMap((roll) => roll.work)];
}

/**
 * @param {Pick<State, "work" | "reverse">} roll
 * @param {Layout} layout
 * @param {(step: Step) => boolean} includes
 * @returns {Line[]}
 */
function rollsLines({ work, reverse }, layout, includes) {
  const toReverse = groupBriefly(reverse.filter(includes), layout);
  const steps = work.filter((step) => includes(step) && !step.already);
  const groups = groupBriefly(steps, layout);
  return [
    ...toReverse.map(reversalLine),
    ...takeLines(groups.filter((group) => group.action === "take")),
    ...payLines(groups.filter((group) => group.action === "pay")),
    ...groups.flatMap(moveLines),
  ];
}

/**
 * @param {Group} group
 * @returns {Line}
 */
function reversalLine({ action, label: bet, pays, to }) {
  const kind = "single";
  switch (action) {
    case "pay":
      return { list: "take", kind, words: say("dealer_work.take_back", { bet }), note: pays };
    case "take":
      return { list: "pay", kind, words: say("dealer_work.give_back", { bet }) };
    case "push":
      return { list: "move", kind, words: say("dealer_work.put_back", { bet }) };
    case "move":
      return { list: "move", kind, words: say("dealer_work.move_back", { bet, number: to ?? "" }) };
  }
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
 * @param {Group} group
 * @returns {Line[]}
 */
function moveLines({ action, label, to }) {
  if (action === "push") {
    return [{ list: "move", kind: "single", words: label, note: say("dealer_work.push") }];
  }
  if (action !== "move") return [];
  const words = say("dealer_work.moves", { bet: label, number: to ?? "" });
  return [{ list: "move", kind: "single", words }];
}
