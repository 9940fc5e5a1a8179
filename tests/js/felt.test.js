import assert from "node:assert/strict";
import { test } from "node:test";

import { spreadsOver, zoneLook } from "../../tablectl/station/page/logic/felt.js";
import { LAYOUT } from "./samples.js";

const BOX_6 = { name: "box-6", kind: "box", number: 6, bets: ["place_6", "come_6"] };
const LAY_6 = { name: "lay-6", kind: "lay", number: 6, bets: [] };
const DONT_COME = { name: "dont-come", kind: "plain", number: null, bets: [] };
const ONE_ROLL = { name: "one-roll", kind: "mixed", number: null, bets: ["two", "eleven"] };

function look(zone, fields, player = null) {
  return zoneLook(zone, { signals: {}, point: null, bets: {}, ...fields }, LAYOUT, player);
}

test("a win outshines a loss, and a mixed zone names its winner", () => {
  const { lit, winners } = look(ONE_ROLL, { signals: { two: "lose", eleven: "win" } });
  assert.deepEqual([lit, winners], ["win", ["Eleven"]]);
  assert.deepEqual(look(BOX_6, { signals: { place_6: "win" } }).winners, []);
});

test("the puck is in one zone, and covers the lay above its point", () => {
  const pucks = (point) => [BOX_6, LAY_6, DONT_COME].map((zone) => look(zone, { point }).puck);
  assert.deepEqual(pucks(6), ["ON", null, null]);
  assert.deepEqual(pucks(null), [null, null, "OFF"]);
  assert.equal(look(LAY_6, { point: 6 }).covered, true);
  assert.equal(look(LAY_6, { point: 8 }).covered, false);
});

test("only the chosen player's chips show", () => {
  const bets = { 1: { come_6: 1000 }, 2: { place_6: 1200 } };
  assert.deepEqual(look(BOX_6, { bets }, 2).stakes, [{ cents: 1200, off: false }]);
  const off = { 2: ["place_6"] };
  assert.deepEqual(look(BOX_6, { bets, off }, 2).stakes, [{ cents: 1200, off: true }]);
  assert.deepEqual(look(BOX_6, { bets }).stakes, []);
});

test("with no Don't Come, the puck waits in the Come", () => {
  const come = { ...DONT_COME, name: "come" };
  const state = { signals: {}, point: null, bets: {} };
  const crapless = { ...LAYOUT, points: [2, 3, 4, 5, 6, 8, 9, 10, 11, 12] };
  assert.equal(zoneLook(come, state, crapless, null).puck, "OFF");
  assert.equal(zoneLook(come, state, LAYOUT, null).puck, null);
});

test("a number offers only the spreads that it is a part of", () => {
  assert.deepEqual(spreadsOver(BOX_6.bets, LAYOUT), ["inside"]);
  assert.deepEqual(spreadsOver(ONE_ROLL.bets, LAYOUT), []);
});
