import assert from "node:assert/strict";
import { test } from "node:test";

import { LampWalk } from "../../tablectl/station/page/logic/lamp_walk.js";
import { scoreOf, sideSeen } from "../../tablectl/station/page/logic/trials.js";

const trial = (number, doubt = null, side = "left") => ({ number, doubt, came_from: side });

test("a sure reading counts only once someone has marked it", () => {
  const marked = (number, isRight) => ({ ...trial(number), is_right: isRight });
  const trials = [marked(1, true), marked(2, false), trial(3), trial(4, "cocked")];
  assert.deepEqual(scoreOf(trials, 2), { right: 1, wrong: 1, unsure: 1, missed: 2 });
});

test("a side is suggested only when several throws all came from it", () => {
  assert.equal(sideSeen([trial(1), trial(2)]), null);
  assert.equal(sideSeen([trial(1), trial(2), trial(3)]), "left");
  assert.equal(sideSeen([trial(1), trial(2), trial(3, null, null)]), null);
});

test("a walk stays on the strip, and sends neighbours as one run", () => {
  const walk = new LampWalk([["field"], ["field"], ["come"], [], []], 1);
  walk.move(-1);
  walk.move(2);
  walk.assign(["field", "field"]);
  walk.move(9);
  assert.equal(walk.lit, 5);
  assert.deepEqual(walk.runs, [
    { lamps: ["field"], leds: 3 },
    { lamps: [], leds: 2 },
  ]);
});
