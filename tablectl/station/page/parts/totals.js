// The night's totals, each beside what fair dice would give on average.

/** @import { State } from "../payloads.js" */
import { say } from "../logic/language.js";
import { classes, html } from "./html.js";

const TOTALS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];

/** @param {number} total */
function chanceOf(total) {
  return (6 - Math.abs(total - 7)) / 36;
}

/** @param {State} state */
export function totalsChart({ night, recent }) {
  const counts = TOTALS.map((total) => night?.totals[total] ?? 0);
  const rolls = counts.reduce((sum, count) => sum + count, 0);
  // Before the first roll, the marks still show the shape of the odds.
  const expected = TOTALS.map((total) => Math.max(rolls, 1) * chanceOf(total));
  const tallest = Math.max(...counts, ...expected);
  const latest = recent.at(-1)?.dice.reduce((sum, face) => sum + face, 0);
  const bars = TOTALS.map((total, place) => {
    const style = { "--thrown": counts[place] / tallest, "--odds": expected[place] / tallest };
    return html`
      <li key=${total} class=${classes({ latest: total === latest })} style=${style}>
        <i role="img" aria-label=${counts[place]} /><b>${total}</b>
      </li>
    `;
  });
  return html`
    <section id="totals" class="panel totals">
      <h3>${say("players.totals_and_odds")}</h3>
      <ol>${bars}</ol>
    </section>
  `;
}
