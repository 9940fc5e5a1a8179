// The throw, as every view heads it: a banner, the dice, the call and the puck.

/** @import { Table } from "../link/table.js" */
/** @import { State } from "../payloads.js" */

import { turnIn } from "../logic/barbudi.js";
import { headline } from "../logic/headline.js";
import { say } from "../logic/language.js";
import { die } from "./dice.js";
import { keepFitted } from "./fit.js";
import { classes, html } from "./html.js";

/**
 * @param {Table} table
 * @param {State} state
 * @param {"large" | "strip" | "compact"} size
 * @param {{paying?: boolean}} [view]
 */
export function throwCard(table, state, size, view) {
  const { kind, banner, call, dice, unread, sign, total, struck } = headline(state, view);
  const craps = state.game === "craps";
  const places = Array.from({ length: table.diceInARoll });
  const faces = dice?.map(die) ?? places.map(() => (unread ? die(null) : blankDie(sign)));
  return html`
    <section class="throw ${size}" data-kind=${kind} data-dice=${places.length} aria-live="polite">
      <div id="banner" class="banner fit" ref=${keepFitted}><span>${banner}</span></div>
      <div id="who" class="who">${craps ? shooter(state) : thrower(state)}</div>
      <div id="dice" class=${classes({ dice: true, struck })}>${faces}</div>
      <div id="total" class="total">${state.game !== "barbudi" && total}</div>
      <div id="puck">${craps && puck(state.point)}</div>
      <div id="call" class="call fit" ref=${keepFitted}><span>${call}</span></div>
    </section>
  `;
}

/** @param {string | undefined} sign */
function blankDie(sign) {
  return html`<span class="die blank">${sign}</span>`;
}

/** @param {State} state */
function shooter({ shooter, showing, last }) {
  if (!shooter) return null;
  /** @type {readonly string[]} */
  const warnings = (showing && last?.warnings) || [];
  const title = warnings.includes("shooter_has_no_line_bet")
    ? say("dealer_throw.no_line_bet")
    : say("dealer_throw.shooter");
  return html`<small>${title}</small><b>${shooter}</b>`;
}

/** @param {State} state */
function thrower(state) {
  const turn = turnIn(state);
  if (!turn) return null;
  const title = state.proposal ? say("dealer_round.has_thrown") : say("dealer_round.to_throw");
  return html`<small>${title}</small><b>${turn.thrower}</b>`;
}

/** @param {number | null} point */
function puck(point) {
  const side = point ? say("dealer_throw.puck_on") : say("dealer_throw.puck_off");
  if (!point) return html`<div class="puck"><span>${side}</span></div>`;
  return html`<div class="puck on"><span>${side}</span><b>${point}</b></div>`;
}
