// How far the bets that last a run of rolls have come. Dealers would otherwise use markers.

/** @import { Layout, State } from "../payloads.js" */
import { say } from "../logic/language.js";
import { keepFitted } from "./fit.js";
import { classes, html } from "./html.js";

/** @typedef {State["progress"][string]} Progress */

const MOST_NEEDS_LISTED = 3;
const MOST_ON_THE_LINE = 4;
const MOST_STEPS_DRAWN = 8;

/**
 * The players call it Hot Dice, and there is no room for its whole name.
 * @param {string} bet
 * @param {Layout} layout
 */
export function shortLabel(bet, layout) {
  return layout.bets[bet]?.label.replace(/ Champion$/, "") ?? bet;
}

/**
 * One line for a dealer, with the bets that are nearest to being paid first.
 * @param {State} state
 * @param {Layout} layout
 */
export function bonusLine({ progress }, layout) {
  /** @param {Progress} one */
  const distance = (one) => (one.completed_by.length > 0 ? 0 : one.of - one.so_far);
  const underWay = Object.entries(progress ?? {})
    .filter(([, { so_far: soFar, of }]) => soFar > 0 && soFar < of)
    .sort(([, one], [, other]) => distance(one) - distance(other));
  // A bet that the next roll could pay is never left off.
  const shown = underWay.filter(([, one], place) => place < MOST_ON_THE_LINE || !distance(one));
  const items = shown.map(
    ([bet, one]) => html`
      <li key=${bet} class=${classes({ due: !distance(one) })}>
        ${inBrief(shortLabel(bet, layout), one)}
      </li>
    `,
  );
  return html`<ul id="bonus" class="bonus-line fit" ref=${keepFitted}>${items}</ul>`;
}

/**
 * @param {string} bet
 * @param {Progress} progress
 */
function inBrief(bet, { so_far: soFar, of, needs, completed_by: totals }) {
  if (totals.length > 0) return say("players.would_pay", { bet, totals: totals.join(", ") });
  if (needs && needs.length <= MOST_NEEDS_LISTED) {
    return say("players.needs", { bet, totals: needs.join(", ") });
  }
  return `${bet}: ${soFar}/${of}`;
}

/**
 * The players' board. Bets that differ only in their number, as the Repeaters do, share a tile.
 * @param {[string, Progress][]} bets
 * @param {Layout} layout
 */
export function bonusTiles(bets, layout) {
  /** @type {Map<string, {number: number, progress: Progress}[]>} */
  const families = new Map();
  const tiles = [];
  for (const [bet, progress] of bets) {
    const { stem, number } = layout.bets[bet] ?? {};
    if (stem && number && !progress.has) {
      families.set(stem, [...(families.get(stem) ?? []), { number, progress }]);
    } else {
      tiles.push(bonusTile(`bonus-${bet}`, shortLabel(bet, layout), progress));
    }
  }
  return [...tiles, ...[...families].map(([stem, members]) => familyTile(stem, members))];
}

/**
 * Each number's disc fills as that number comes again.
 * @param {string} title
 * @param {{number: number, progress: Progress}[]} members
 */
function familyTile(title, members) {
  const marks = members.map(({ number, progress: { so_far: soFar, of, completed_by: last } }) => {
    const look = classes({ filling: true, made: soFar === of, next: last.length > 0 });
    const style = { "--filled": `${soFar / of}turn` };
    return html`<li class=${look} style=${style} aria-label="${number}: ${soFar}/${of}">
      ${number}
    </li>`;
  });
  return html`<div key=${title} class="bonus"><h3>${title}</h3><ol>${marks}</ol></div>`;
}

/**
 * One bet on the players' board.
 * @param {string} id
 * @param {string} title
 * @param {Progress} progress
 */
export function bonusTile(id, title, progress) {
  const { so_far: soFar, of, has, needs, completed_by: last } = progress;
  const look = classes({ bonus: true, due: last.length > 0, complete: soFar === of });
  const totals = [...(has ?? []), ...(needs ?? [])].sort((one, other) => one - other);
  const marks = totals.map((total) => {
    const state = classes({ made: Boolean(has?.includes(total)), next: last.includes(total) });
    return html`<li class=${state}>${total}</li>`;
  });
  const body = has ? html`<ol>${marks}</ol>` : steps(soFar, of);
  return html`<div key=${id} id=${id} class=${look}><h3>${title}</h3>${body}</div>`;
}

/**
 * @param {number} soFar
 * @param {number} of
 */
function steps(soFar, of) {
  if (of > MOST_STEPS_DRAWN) return html`<b>${soFar}/${of}</b>`;
  const marks = Array.from({ length: of }, (_, step) => {
    return html`<li class=${classes({ made: step < soFar })} />`;
  });
  return html`<ol class="steps" aria-label="${soFar}/${of}">${marks}</ol>`;
}
