// Tells the second half of a double tap from a new press. The first half may have brought up
// another key under the finger, or given the same key another meaning, and nobody has seen it yet.

import { REFLEXES } from "./deadlines.js";

/**
 * @typedef {object} Tap
 * @property {number} x
 * @property {number} y
 * @property {number} at
 * @property {unknown} key It is whatever was pressed.
 * @property {{left: number, top: number, right: number, bottom: number}} outline This is the key's.
 * @property {boolean} repeats It is meant to be pressed again and again, as a pad's digit is.
 */

// A finger that taps twice lands within this many pixels of where it first did.
const FINGERTIP = 32;

/**
 * @param {Tap} first
 * @param {Tap} second
 * @param {unknown} nowUnderFirst What a tap at the first one's place would press now.
 */
export function isDoubleTap(first, second, nowUnderFirst) {
  if (second.at - first.at >= REFLEXES.doubleTap) return false;
  if (second.key === first.key) return !second.repeats;
  // The first key is still there, so this is a quick press of another that was beside it.
  if (nowUnderFirst === first.key) return false;
  if (Math.hypot(second.x - first.x, second.y - first.y) <= FINGERTIP) return true;
  return !second.repeats && isWithin(second, first.outline);
}

/**
 * @param {Tap} tap
 * @param {Tap["outline"]} outline
 */
function isWithin({ x, y }, { left, top, right, bottom }) {
  return x >= left && x <= right && y >= top && y <= bottom;
}
