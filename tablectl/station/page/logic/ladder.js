// The ladder: the usual stakes for what has just won, and what each is paid.

/** @import { Layout, Rung, Step } from "../payloads.js" */

/** @typedef {{pays: string, rungs: Rung[], steps: Step[]}} LadderRow */

/**
 * Bets that pay alike share a row. Even money goes last, because it needs no ladder.
 * @param {Step[]} work
 * @param {Layout} layout
 * @returns {LadderRow[]}
 */
export function ladderRows(work, layout) {
  /** @type {Map<string, LadderRow>} */
  const rows = new Map();
  for (const step of work) {
    if (!step.pays || step.already) continue;
    const rungs = layout.bets[step.area]?.ladders[step.pays] ?? [];
    const key = JSON.stringify([step.pays, rungs]);
    const row = rows.get(key) ?? { pays: step.pays, rungs, steps: [] };
    // An amendment may pay one area for several rolls.
    if (!row.steps.some(({ area }) => area === step.area)) row.steps.push(step);
    rows.set(key, row);
  }
  const all = [...rows.values()];
  return [...all.filter((row) => !isEvenMoney(row)), ...all.filter(isEvenMoney)];
}

/** @param {LadderRow} row */
function isEvenMoney({ rungs }) {
  return rungs.length > 0 && rungs.every((rung) => rung.winnings === rung.stake);
}
