import assert from "node:assert/strict";
import { test } from "node:test";

import { Keying } from "../../tablectl/station/page/logic/keying.js";
import { state } from "./samples.js";

const SECOND = { face: 4, index: 1, of: 2 };

function halfKeyed(table = state()) {
  const keying = new Keying();
  assert.equal(keying.pressFirst(3, table, 7000, 0), null);
  return keying;
}

test("a roll answers the table as it stood at its first die, and is sent once", () => {
  const keying = halfKeyed(state({ proposal: { seq: 9 } }));
  const roll = { cmd: "roll", dice: [3, 4], proposal: 9, seen: 9, pressed: 7000 };
  assert.deepEqual(keying.pressLater(SECOND, 100), roll);
  assert.equal(keying.pressLater(SECOND, 200), null);
});

test("half a roll is dropped only by an outage, or by time", () => {
  const firstDieAfter = (stale, now) => {
    const keying = halfKeyed();
    keying.follow(stale, now);
    return keying.faces[0] ?? null;
  };
  assert.equal(firstDieAfter(false, 8000), 3);
  assert.equal(firstDieAfter(true, 1), null);
  assert.equal(firstDieAfter(false, 8001), null);
});

test("a roll of three dice waits for the third, and its second can be put right", () => {
  const keying = halfKeyed();
  assert.equal(keying.pressLater({ face: 4, index: 1, of: 3 }, 100), null);
  assert.equal(keying.pressLater({ face: 5, index: 1, of: 3 }, 200), null);
  assert.deepEqual(keying.pressLater({ face: 6, index: 2, of: 3 }, 300).dice, [3, 5, 6]);
});

test("a draw takes one press", () => {
  const command = new Keying().pressFirst(6, state({ to_draw: [2, 5] }), 7000, 0);
  assert.deepEqual(command, { cmd: "draw", player: 2, die: 6, pressed: 7000 });
});

test("after a slow pair is refused, digits count again only after a pause", () => {
  const afterPair = (gap) => {
    const keying = halfKeyed();
    keying.pressLater(SECOND, gap);
    keying.pairWasAnsweredAlready(gap);
    return [400, 1400, 3000].map((later) => keying.takesDigit(gap + later));
  };
  assert.deepEqual(afterPair(500), [true, true, true]);
  assert.deepEqual(afterPair(6000), [false, false, true]);
});
