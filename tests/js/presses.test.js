import assert from "node:assert/strict";
import { test } from "node:test";

import { isDoubleTap } from "../../tablectl/station/page/logic/double_tap.js";
import { Seen } from "../../tablectl/station/page/logic/seen.js";

const WIDE = { left: 0, top: 0, right: 300, bottom: 100 };

function tap(key, at, more = {}) {
  return { key, at, x: 50, y: 50, outline: WIDE, repeats: false, ...more };
}

test("a second tap in one place is ignored, whatever has come to lie there", () => {
  const first = tap("confirm", 0);
  assert.equal(isDoubleTap(first, tap("confirm", 150), "confirm"), true);
  assert.equal(isDoubleTap(first, tap("stop", 450), "stop"), true);
  assert.equal(isDoubleTap(first, tap("go on", 200, { x: 250 }), "stop"), true);
  assert.equal(isDoubleTap(first, tap("digit", 200, { x: 60, repeats: true }), "digit"), true);
  assert.equal(isDoubleTap(first, tap("stop", 500), "stop"), false);
});

test("quick presses that are meant all count", () => {
  const digit = { repeats: true };
  assert.equal(isDoubleTap(tap("1", 0, digit), tap("1", 90, digit), "1"), false);
  assert.equal(isDoubleTap(tap("six", 0), tap("eight", 90, { x: 60 }), "six"), false);
  assert.equal(isDoubleTap(tap("pass", 0), tap("1", 90, { x: 250, ...digit }), "veil"), false);
});

test("a state that has only just come is not yet seen, unless it answers one's own press", () => {
  const seen = new Seen();
  seen.show(7, 0);
  assert.equal(seen.at(0), 7);
  seen.show(8, 1000);
  seen.show(9, 1300);
  assert.deepEqual([seen.at(1399), seen.at(1400), seen.at(1700)], [7, 8, 9]);
  seen.show(10, 2000);
  seen.show(11, 2010);
  seen.showAtOnce(10);
  assert.deepEqual([seen.at(2020), seen.at(2410)], [10, 11]);
});
