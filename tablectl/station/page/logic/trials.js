// Scores trial throws against what the person at the table saw.

/** @import { CameraView } from "../payloads.js" */

/** @typedef {CameraView["trials"][number]} Trial */

// The side is suggested only once this many throws have all flown in from it.
const ENOUGH_FOR_A_SIDE = 3;

/**
 * A sure reading that has not been marked is left out, since only a person can say if it is right.
 * @param {readonly Trial[]} trials
 * @param {number} missed
 */
export function scoreOf(trials, missed) {
  const sure = trials.filter((trial) => !trial.doubt);
  return {
    right: sure.filter((trial) => trial.is_right === true).length,
    wrong: sure.filter((trial) => trial.is_right === false).length,
    unsure: trials.length - sure.length,
    missed,
  };
}

/** @param {readonly Trial[]} trials */
export function sideSeen(trials) {
  const sides = new Set(trials.map((trial) => trial.came_from));
  return trials.length >= ENOUGH_FOR_A_SIDE && sides.size === 1 ? trials[0].came_from : null;
}
