// How an amendment changes the rolls that a page shows.

/** @import { Difference, Layout, ListedRoll, Outcome } from "../payloads.js" */

import { say } from "./language.js";
import { outcomeWords } from "./outcomes.js";
import { undoWords } from "./undone.js";

/**
 * The rolls as they now stand. One that was struck out keeps its dice, and is marked as voided.
 * @param {ListedRoll[]} newestFirst
 * @returns {{roll: ListedRoll, voided: boolean, amendedBy?: number}[]}
 */
export function asTheyStand(newestFirst) {
  const voided = new Set(newestFirst.flatMap((roll) => [roll.voids, ...(roll.struck ?? [])]));
  const amendments = newestFirst.filter((roll) => roll.type === "amend");
  return newestFirst.map((roll) => {
    const own = amendments.find(({ amends }) => amends === roll.seq);
    const outcome = amendments.map(({ outcomes }) => outcomes?.[roll.seq]).find(Boolean);
    const replay = amendments.find(({ throwers }) => throwers?.[roll.seq]);
    const thrown = replay && {
      thrown_by: replay.throwers?.[roll.seq],
      split: replay.splits?.includes(roll.seq),
    };
    return {
      roll: { ...roll, ...thrown, dice: own?.dice ?? roll.dice, outcome: outcome ?? roll.outcome },
      voided: voided.has(roll.seq) || Boolean(own && !own.dice),
      amendedBy: own?.seq,
    };
  });
}

/**
 * A line for each roll whose outcome changes, and each bet that no longer stands.
 * @param {readonly Difference[]} differences
 * @param {Layout} layout
 */
export function differenceLines(differences, layout) {
  const lines = [];
  for (const { seq, was, now, dropped } of differences) {
    if (dropped) lines.push(undoWords(dropped, layout));
    if (was && was !== now) {
      lines.push(say("dealer_box.becomes", { roll: seq, was: nameOf(was), now: nameOf(now) }));
    }
  }
  return lines;
}

/** @param {Outcome | undefined} outcome */
function nameOf(outcome) {
  return outcome ? outcomeWords(outcome).name : say("dealer_throw.no_roll");
}
