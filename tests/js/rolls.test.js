import assert from "node:assert/strict";
import { test } from "node:test";

import { splitIntoHands } from "../../tablectl/station/page/logic/hands.js";
import { RollPages } from "../../tablectl/station/page/logic/roll_pages.js";
import { howItHappened } from "../../tablectl/station/page/logic/roll_words.js";
import { settle } from "./samples.js";

const PAGE_SIZE = 2;
const REPLY_SIZE = 3;

/** A boxman's list, on a table that has the given rolls, newest first. */
function listOf(rolls) {
  const pages = new RollPages(async ({ before }) => {
    const older = rolls.filter((roll) => before === null || roll.seq < before);
    const sent = older.slice(0, REPLY_SIZE);
    return { rolls: sent, more: older.length > REPLY_SIZE ? sent.at(-1).seq : null };
  });
  async function shown() {
    for (let redraw = 0; redraw < 5; redraw += 1) {
      pages.follow({ last: rolls[0] }, PAGE_SIZE, false);
      await settle();
    }
    return pages.page.rows.map(({ roll, voided }) => (voided ? `void ${roll.seq}` : roll.seq));
  }
  return { pages, shown };
}

test("older rolls are fetched as they are paged to", async () => {
  const { pages, shown } = listOf([5, 4, 3, 2, 1].map((seq) => ({ seq })));
  assert.deepEqual(await shown(), [5, 4]);
  pages.showOlder();
  assert.deepEqual(await shown(), [3, 2]);
  pages.showOlder();
  assert.deepEqual(await shown(), [1]);
  assert.deepEqual([pages.page.hasNewer, pages.page.hasOlder], [true, false]);
});

test("a new void strikes out its roll, and does not move the page being read", async () => {
  const rolls = [5, 4, 3, 2, 1].map((seq) => ({ seq }));
  const { pages, shown } = listOf(rolls);
  await shown();
  pages.showOlder();
  rolls.unshift({ seq: 6, voids: 3 });
  assert.deepEqual(await shown(), ["void 3", 2]);
});

test("a sensor is mentioned only when it was wrong or unsure", () => {
  const keyed = { accepted: "keyed", station: "stick" };
  assert.equal(howItHappened({ ...keyed, score: "agreed" }), "keyed at stick");
  assert.equal(howItHappened({ ...keyed, score: "misread" }), "keyed at stick · sensor misread");
});

test("a hand ends with its seven out", () => {
  const rolls = ["point_set", "seven_out", "point_set", "seven_out"].map((outcome) => ({
    outcome,
  }));
  assert.deepEqual(splitIntoHands(rolls), [rolls.slice(0, 2), rolls.slice(2)]);
});
