import assert from "node:assert/strict";
import { test } from "node:test";

import { ladderRows } from "../../tablectl/station/page/logic/ladder.js";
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
    step("move", "come", { to: "Come 6", to_area: "come_6" }),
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

test("a keyed bet takes the place of its area, even when it is off", () => {
  const lines = [
    { do: "pay", player: 1, bet: "place_6", cents: 1400 },
    { do: "pay", player: 2, bet: "place_6", cents: 2800 },
    { do: "move", player: 2, bet: "come", cents: 1000, to: "come_6" },
    { do: "leave", player: 3, bet: "lay_4", cents: 4000 },
  ];
  const work = [step("take", "field"), step("take", "lay_4"), step("pay", "place_6")];
  const sheet = { lines, keyed_areas: ["come", "lay_4", "place_6"] };
  assert.deepEqual(linesOf({ work, sheet }), [
    "take | Field",
    "pay | Place 6 | 1=1400 | 2=2800",
    "move | Come to the 6 | 2=1000",
    "leave | Lay 4 | 3=4000",
  ]);
  assert.deepEqual(linesOf({ work, sheet: null }), []);
});

test("commissions are listed in the order that they fell due, with or without a roll", () => {
  const charges = [
    { seq: 1, player: 1, bet: "lay_4", cents: 100 },
    { seq: 2, player: 1, bet: "lay_4", cents: -100 },
    { seq: 3, player: 2, bet: "lay_4", cents: 200 },
  ];
  assert.deepEqual(linesOf({ charges, sheet: null }), [
    "commission | Take: Lay 4 | 100",
    "commission | Give back: Lay 4 | 100",
    "commission | Take: Lay 4 | 200",
  ]);
});

test("with no keyed bets, a correction reverses only the areas that differ", () => {
  const reverse = [step("pay", "place_6", { pays: "7:6" })];
  const work = [step("take", "field", { already: true })];
  const lines = linesOf({ last: { adjustments: [], undone: [] }, reverse, work });
  assert.deepEqual(lines, ["take | Take back: Place 6 | 7:6"]);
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
