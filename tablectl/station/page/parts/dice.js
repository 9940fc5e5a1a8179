// Dice, drawn and photographed.

import { say } from "../logic/language.js";
import { html } from "./html.js";

/**
 * Which cells of a three by three grid have a pip, for each face.
 * @type {Record<number, number[]>}
 */
const PIPS = {
  1: [4],
  2: [2, 6],
  3: [2, 4, 6],
  4: [0, 2, 6, 8],
  5: [0, 2, 4, 6, 8],
  6: [0, 2, 3, 5, 6, 8],
};

/** @param {number | null} face */
export function die(face) {
  if (!face) {
    return html`<span class="die unknown" role="img" aria-label=${say("station.unknown")}>?</span>`;
  }
  const cells = Array.from({ length: 9 }, (_, cell) =>
    PIPS[face]?.includes(cell) ? html`<i class="pip" />` : html`<i />`,
  );
  return html`<span class="die" role="img" aria-label=${face}>${cells}</span>`;
}

/**
 * @param {string} jpeg It is in base64.
 * @param {string} description
 */
export function photograph(jpeg, description) {
  return html`<img src="data:image/jpeg;base64,${jpeg}" alt=${description} />`;
}
