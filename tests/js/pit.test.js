import assert from "node:assert/strict";
import { test } from "node:test";

import {
  bestGrid,
  outageOf,
  sortedByName,
  summaryOf,
  troublesOf,
  versionsOf,
} from "../../tablectl/station/page/logic/pit.js";
import { speakIn } from "./languages.js";

speakIn("en");

const PLAYING = { name: "t10", live: true, status: { online: true, pace: 120 } };
const SILENT = { name: "t2", live: false, status: { online: true, pace: 99 } };

test("a silent table is stale, and does not count towards the pace", () => {
  assert.deepEqual([PLAYING, SILENT].map(outageOf), [null, "STALE"]);
  assert.equal(summaryOf([PLAYING, SILENT], 200), "1 of 2 tables live · 120 rolls an hour");
});

test("faults and a backlog of throws are troubles", () => {
  const devices = { camera: { ok: false, detail: "too dark" }, lamps: { ok: true } };
  const troubles = troublesOf({ live: true, status: { devices }, state: { waiting: 2 } });
  assert.deepEqual(troubles, ["camera: too dark", "2 throws wait for the crew"]);
  assert.deepEqual(troublesOf(PLAYING), []);
});

test("tables are in the order of their numbers", () => {
  assert.deepEqual(sortedByName([PLAYING, SILENT]), [SILENT, PLAYING]);
});

test("the grid follows the shape of the screen", () => {
  assert.equal(bestGrid(100, 1920, 1080).columns, 13);
  assert.equal(bestGrid(100, 1080, 1920).columns, 7);
});

test("a table that runs another version is named", () => {
  const upgraded = [..."abcd"].map((name) => ({
    name,
    status: { online: true, software: "0.2.0" },
  }));
  assert.equal(versionsOf(upgraded), "tablectl 0.2.0");
  assert.equal(versionsOf([...upgraded, PLAYING]), "tablectl 0.2.0 on 4 tables; 0.1.0 on t10");
  assert.equal(versionsOf([{ name: "t1", status: { online: false } }]), "");
});
