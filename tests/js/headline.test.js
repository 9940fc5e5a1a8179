import assert from "node:assert/strict";
import { test } from "node:test";

import { headline } from "../../tablectl/station/page/logic/headline.js";
import { state } from "./samples.js";

test("an unsure throw shows no dice, whatever the sensor guessed", () => {
  const said = headline(state({ proposal: { status: "unsure", dice: [3, 4] }, waiting: 2 }));
  assert.equal(said.banner, "UNSURE +1 WAITING");
  assert.deepEqual([said.dice, said.unread], [undefined, true]);
});

test("a sure throw is not to be paid until it is confirmed", () => {
  const said = headline(state({ proposal: { status: "ok", dice: [3, 4] }, waiting: 1 }));
  assert.deepEqual([said.banner, said.call], ["PROVISIONAL", "3 and 4? Do not pay yet"]);
});

test("the last roll gives way once the dice are out", () => {
  assert.equal(headline(state({ throw: "moving" })).banner, "DICE ARE OUT");
});

test("a roll that decides nothing is worded by its game", () => {
  const last = { type: "roll", outcome: "no_decision" };
  assert.equal(headline(state({ last })).banner, "ROLLED");
  assert.equal(headline(state({ last, game: "barbudi" })).banner, "NO DECISION");
});

test("a long reason is cut between characters", () => {
  const callFor = (reason) => headline(state({ last: { type: "no_roll", reason } })).call;
  assert.equal(callFor(""), "No roll");
  assert.equal(callFor("🎲".repeat(50)), `No roll: ${"🎲".repeat(50)}`);
  assert.equal(callFor("🎲".repeat(51)), `No roll: ${"🎲".repeat(50)}…`);
});
