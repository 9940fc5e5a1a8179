// The pit's view: every table's state, pace and faults.

/** @import { News, PitTable } from "../payloads.js" */

import { say } from "../logic/language.js";
import {
  keepingOf,
  outageOf,
  sortedByName,
  summaryOf,
  troublesOf,
  versionsOf,
} from "../logic/pit.js";
import { die } from "../parts/dice.js";
import { classes, html } from "../parts/html.js";
import { passwordFaults, signOutKey } from "../parts/sign_out.js";
import { staleBanner } from "../parts/stale_banner.js";

const MOST_FAULTS_LISTED = 12;

/**
 * @param {News} known
 * @param {string | null} stale
 */
export function pitView(known, stale) {
  const { pit } = known;
  const tables = sortedByName(pit?.tables ?? []);
  const simulated = tables.some((table) => table.state?.simulated);
  const ownFaults = passwordFaults(known).map((fault) => html`<li><b>▲ ${fault}</b></li>`);
  return html`
    <header>
      <h1>${say("station.pit")}</h1>
      <p id="summary">${pit && summaryOf(tables, pit.most)}</p>
      <p id="simulation" class="tag" hidden=${!simulated}>${say("station.simulation")}</p>
      ${signOutKey(known)}
    </header>
    <main id="stage">
      <ul id="tables">${tables.map(tile)}</ul>
      <ul id="faults">${ownFaults}${faultList(tables)}</ul>
      <small id="versions">${versionsOf(tables)}</small>
    </main>
    ${staleBanner(stale)}
  `;
}

/** @param {PitTable} table */
function tile(table) {
  const { name, state = {}, status = {} } = table;
  const outage = outageOf(table);
  if (outage) return html`<li class="down"><h2>${name}</h2><b>${outage}</b></li>`;
  const fault = troublesOf(table).length > 0;
  return html`
    <li class=${classes({ fault })}>
      <h2>${fault && "▲ "}${name}</h2>
      ${play(state)}
      <small class="keeping">${keepingOf(table)}</small>
      <div class="foot">
        <div class="dice">${state.last?.dice?.map(die)}</div>
        <small>${status.pace ?? "–"}/h</small>
      </div>
    </li>
  `;
}

/** @param {NonNullable<PitTable["state"]>} state */
function play({ game, point, setting_up }) {
  if (setting_up) return html`<b>${say("keeping.pit_set_up")}</b>`;
  // Only craps has a puck, so any other game is shown by its name.
  if (typeof game === "string" && game && game !== "craps") {
    return html`<b>${game[0].toUpperCase() + game.slice(1).replaceAll("_", " ")}</b>`;
  }
  if (point) return html`<b class="on">${say("dealer_throw.puck_on")} ${point}</b>`;
  return html`<b>${say("dealer_throw.puck_off")}</b>`;
}

/** @param {PitTable[]} tables */
function faultList(tables) {
  const faults = tables.flatMap((table) =>
    troublesOf(table).map((trouble) => html`<li><b>▲ ${table.name}</b> ${trouble}</li>`),
  );
  const unlisted = faults.length - MOST_FAULTS_LISTED;
  const more = html`<li>${say("station.pit_more", { unlisted })}</li>`;
  return [faults.slice(0, MOST_FAULTS_LISTED), unlisted > 0 && more];
}
