// One end of a craps layout, lit as the table's lamps are.

/** @import { Table } from "../link/table.js" */
/** @import { ZoneLook } from "../logic/felt.js" */
/** @import { CrapsState, Layout, Zone } from "../payloads.js" */
/** @import { Html } from "./html.js" */

import { isCrapless, zoneLook } from "../logic/felt.js";
import { say } from "../logic/language.js";
import { showAmount } from "../logic/money.js";
import { keepWhole } from "./fit.js";
import { classes, html } from "./html.js";

const ARROWS = { win: "▲", lose: "▼" };
const PUCK_CLASSES = { ON: "marker on", OFF: "marker off" };

/**
 * @param {Table} table
 * @param {CrapsState} state
 * @param {number | null} player Only this player's chips are shown.
 * @param {(bets: string[]) => void} onTouch
 */
export function felt(table, state, player, onTouch) {
  const { layout } = table;
  const draw = (/** @type {Zone} */ zone) =>
    zoneButton(zone, zoneLook(zone, state, layout, player), () => onTouch(zone.bets));
  return feltOf(layout, draw);
}

/**
 * @param {Layout} layout
 * @param {(zone: Zone) => Html} draw
 */
export function feltOf(layout, draw) {
  const usual = layout.zones.filter((zone) => zone.kind !== "own");
  const own = layout.zones.filter((zone) => zone.kind === "own");
  return html`
    <section class=${classes({ felt: true, crapless: isCrapless(layout) })}>
      ${usual.map(draw)} ${own.length > 0 && html`<div class="own-zones">${own.map(draw)}</div>`}
    </section>
  `;
}

/**
 * @param {Zone} zone
 * @param {ZoneLook} look
 * @param {() => void} onTouch
 */
function zoneButton(zone, look, onTouch) {
  // A house with no lay bets has only the puck in that row.
  const blank = look.covered || (zone.kind === "lay" && zone.bets.length === 0);
  const title = look.winners.join(", ") || zone.label;
  return html`
    <button
      type="button"
      id="zone-${zone.name}"
      class=${classes({ zone: true, covered: look.covered })}
      style=${{ gridArea: zone.name }}
      data-kind=${zone.kind}
      data-lit=${look.lit ?? ""}
      aria-label=${blank ? `${zone.label} ${zone.number}` : null}
      disabled=${zone.bets.length === 0}
      onClick=${onTouch}
    >
      <b>${!blank && title}</b>
      ${zone.small_print && html`<small>${zone.small_print}</small>`}
      ${chip(look.stakes)}${marks(look)}
    </button>
  `;
}

/** @param {ZoneLook} look */
function marks({ puck, lit, winners }) {
  // The names of winning bets fill their zone, and leave no room for an arrow.
  const arrow = lit && winners.length === 0 ? ARROWS[lit] : null;
  const side = puck === "ON" ? say("dealer_throw.puck_on") : say("dealer_throw.puck_off");
  return html`
    <span class="marks">
      ${puck && html`<span class=${PUCK_CLASSES[puck]}>${side}</span>`}
      ${arrow && html`<span class="result">${arrow}</span>`}
    </span>
  `;
}

/**
 * A zone has room for one stake. A plus sign says that the player has more there.
 * @param {ZoneLook["stakes"]} stakes
 */
function chip([first, ...others]) {
  if (!first) return null;
  const more = html`<span class=${classes({ off: others.some((stake) => stake.off) })}>+</span>`;
  return html`
    <span class=${classes({ chip: true, whole: true, off: first.off })} ref=${keepWhole}>
      <span>${showAmount(first.cents)}${others.length > 0 && more}</span>
    </span>
  `;
}
