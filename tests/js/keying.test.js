import assert from "node:assert/strict";
import { test } from "node:test";

import { Keying } from "../../tablectl/station/page/logic/keying.js";
import { state } from "./samples.js";

function halfKeyed(table = state()) {
  const keying = new Keying();
  assert.equal(keying.pressFirst(3, table, 0), null);
  return keying;
}

test("a roll answers the table as it stood at its first die, and is sent once", () => {
  const keying = halfKeyed(state({ proposal: { seq: 9 } }));
  keying.follow(state({ seq: 10, proposal: { seq: 10 } }), false, 100);
  assert.deepEqual(keying.pressSecond(4), { cmd: "roll", dice: [3, 4], proposal: 9, seen: 9 });
  assert.equal(keying.pressSecond(4), null);
});

test("half a roll is dropped by an outage, by time, and by another station's roll", () => {
  const firstDieAfter = (table, stale, now) => {
    const keying = halfKeyed();
    keying.follow(table, stale, now);
    return keying.firstDie;
  };
  assert.equal(firstDieAfter(state({ seq: 10 }), false, 8000), 3);
  assert.equal(firstDieAfter(state(), true, 1), null);
  assert.equal(firstDieAfter(state(), false, 8001), null);
  assert.equal(firstDieAfter(state({ last: { seq: 10 } }), false, 1), null);
});

test("a draw takes one press", () => {
  const command = new Keying().pressFirst(6, state({ to_draw: [2, 5] }), 0);
  assert.deepEqual(command, { cmd: "draw", player: 2, die: 6 });
});

test("each throw is too new to answer for a moment", () => {
  const keying = new Keying();
  const isNew = (seq, now) => {
    keying.follow(state({ proposal: { seq } }), false, now);
    return keying.throwIsNew(now);
  };
  assert.deepEqual([isNew(1, 0), isNew(1, 400), isNew(2, 500)], [true, false, true]);
});
