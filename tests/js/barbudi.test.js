import assert from "node:assert/strict";
import { test } from "node:test";

import { ringWords, roundJustEnded } from "../../tablectl/station/page/logic/barbudi.js";
import { state } from "./samples.js";

const ROUND = { players: [1, 2], shooter: 2, fader: 1, thrower: 1, stake: null, wagers: [] };

test("the ring says who acts next", () => {
  const words = (fields) => Object.values(ringWords({ ...ROUND, ...fields })).join(" ");
  assert.equal(words({ phase: "draw", players: [1], to_draw: [] }), "Seat two – or more");
  assert.equal(words({ phase: "draw", to_draw: [2] }), "Player 2 DRAWS");
  assert.equal(words({ phase: "throwing" }), "fader 1 THROWS");
  assert.equal(words({ phase: "choice" }), "Stop, or ½ GO ON?");
});

test("a round's dues show until the next one is staked", () => {
  const ended = (fields) => roundJustEnded(state({ ...ROUND, ...fields }));
  assert.equal(ended({}), false);
  assert.equal(ended({ sheet: { cut: 0 } }), true);
  assert.equal(ended({ sheet: { cut: 500 }, stake: 5000 }), false);
  assert.equal(ended({ sheet: null, dues: [{ player: 1 }] }), false);
});
