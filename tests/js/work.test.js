import assert from "node:assert/strict";
import { test } from "node:test";

import { ladderRows } from "../../tablectl/station/page/logic/ladder.js";
import { commandsToRemake } from "../../tablectl/station/page/logic/undone.js";
import { workLists } from "../../tablectl/station/page/logic/work.js";
import { LAYOUT, state, step } from "./samples.js";

function inWords({ list, words, stem, note, cents, labels = [], groups = [], shares = [] }) {
  const pays = groups.map((group) => `${group.numbers.join("/")} at ${group.pays}`);
  const sums = shares.map((share) => `${share.player}=${share.cents}`);
  return [list, words, stem, note, cents, ...labels, ...pays, ...sums].filter(Boolean).join(" | ");
}

function linesOf(fields, scope) {
  return workLists(state(fields), LAYOUT, scope).flatMap((list) => list.lines.map(inWords));
}

test("areas are taken, then paid, then moved, in few lines", () => {
  const work = [
    step("move", "come", { to: "Come 6" }),
    step("pay", "lay_4", { pays: "1:2" }),
    step("pay", "lay_5", { pays: "2:3" }),
    step("pay", "lay_10", { pays: "1:2" }),
    ...["two", "place_6", "eleven", "place_8"].map((area) => step("take", area)),
  ];
  assert.deepEqual(linesOf({ work }), [
    "take | Place 6, 8 | One-roll bets",
    "pay | Lay | 4/10 at 1:2 | 5 at 2:3",
    "move | Come to the 6",
  ]);
});

test("a keyed bet takes the place of its area, and a position sees only its own", () => {
  const settlements = [
    { player: 1, bet: "place_6", stake: 1200, net: 1400 },
    { player: 2, bet: "place_6", stake: 2400, net: 2800 },
  ];
  const moves = [{ player: 2, bet: "come", stake: 1000, to: "come_6" }];
  const work = [step("take", "field"), step("pay", "place_6", { pays: "7:6" })];
  const fields = { work, last: { settlements, moves } };
  assert.deepEqual(linesOf(fields), [
    "take | Field",
    "pay | Place 6 | 1=1400 | 2=2800",
    "move | Come to the 6 | 2=1000",
  ]);
  assert.deepEqual(linesOf(fields, { player: 1 }), ["pay | Place 6 | 1=1400"]);
  assert.deepEqual(linesOf({ ...fields, showing: false, work: [] }), []);
});

test("too many keyed bets become a total for each player", () => {
  const settlements = Array(25).fill({ player: 1, bet: "pass", stake: 1000, net: -1000 });
  const dues = [{ player: 1, take: 25000, pay: 0 }];
  assert.deepEqual(linesOf({ last: { settlements }, dues }), ["take | 1=25000"]);
});

test("a correction lists the difference, and never its own settlements", () => {
  const settlements = [{ player: 1, bet: "pass", stake: 1000, net: 1000 }];
  const undone = [{ command: { cmd: "bet", player: 4, bet: "place_6", amount: 1200 } }];
  const dues = [{ player: 1, take: 0, pay: 2000 }];
  assert.deepEqual(linesOf({ last: { adjustments: [], settlements, undone }, dues }), [
    "pay | 1=2000",
    "move | Undo Place 6, player 4 | 1200",
  ]);
});

test("with no keyed bets, a correction reverses only the areas that differ", () => {
  const reverse = [step("pay", "place_6", { pays: "7:6" })];
  const work = [step("take", "field", { already: true })];
  const lines = linesOf({ last: { adjustments: [], undone: [] }, reverse, work });
  assert.deepEqual(lines, ["take | Take back: Place 6 | 7:6"]);
});

test("legal undone bets are offered until anything else happens", () => {
  const undone = [
    { command: { cmd: "stake" }, legal: true },
    { command: { cmd: "cover" }, legal: false },
  ];
  assert.deepEqual(commandsToRemake(state({ last: { seq: 9, undone } })), [{ cmd: "stake" }]);
  assert.deepEqual(commandsToRemake(state({ last: { seq: 8, undone } })), []);
});

test("on the ladder, bets that pay alike share a row and even money goes last", () => {
  const work = [
    step("take", "field"),
    step("pay", "pass", { pays: "1:1" }),
    step("pay", "place_6", { pays: "7:6" }),
    step("pay", "place_8", { pays: "7:6" }),
  ];
  const areas = ladderRows(work, LAYOUT).map((row) => row.steps.map((each) => each.area));
  assert.deepEqual(areas, [["place_6", "place_8"], ["pass"]]);
});
