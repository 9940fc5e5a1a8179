// The health of the table's devices: one line for the page's header, and a panel for the boxman.

/** @import { Table } from "../link/table.js" */
/** @import { State, Status } from "../payloads.js" */

import { nameOf, say } from "../logic/language.js";
import { timeOfDay } from "./clock.js";
import { keepFitted } from "./fit.js";
import { classes, html } from "./html.js";
import { passwordFaults } from "./sign_out.js";

/**
 * @param {Table} table
 * @param {boolean} forPlayers Faults are the crew's business, so players are shown none.
 */
export function healthLine(table, forPlayers) {
  const devices = table.known.status?.devices;
  if (!devices || table.stale || forPlayers) return html`<p id="health"><span /></p>`;
  const faults = Object.entries(devices)
    .filter(([, device]) => !device.ok)
    .map(([name, device]) => `${nameOf(name)}: ${device.detail}`)
    .concat(passwordFaults(table.known));
  if (faults.length > 0) {
    return html`<p id="health" class="fault"><span>▲ ${faults.join(" · ")}</span></p>`;
  }
  if (table.state.setting_up) return html`<p id="health"><span>${say("setup.closed")}</span></p>`;
  const words = table.state.accept === "shadow" ? say("station.shadow") : say("station.live");
  return html`<p id="health"><span>${words}</span></p>`;
}

/**
 * @param {State} state
 * @param {Status | undefined} status
 */
export function healthPanel({ session, dice_set, dice_watch }, status) {
  const devices = Object.entries(status?.devices ?? {});
  const faultsFirst = devices.sort(([, a], [, b]) => Number(a.ok) - Number(b.ok));
  const dice = say("station.dice_named", { set: nameOf(dice_set) });
  const bias = dice_watch.alarm
    ? say("station.check_them", { alarm: dice_watch.alarm })
    : say("station.no_bias");
  return html`
    <section id="devices" class="panel health fit" ref=${keepFitted}>
      <ul>
        ${sessionItem(session)}
        ${item(dice, !dice_watch.alarm, bias)}
        ${faultsFirst.map(([name, { ok, detail }]) => item(nameOf(name), ok, detail))}
        ${batteriesItem(status?.dice ?? {})}
      </ul>
    </section>
  `;
}

/** @param {State["session"]} session */
function sessionItem(session) {
  if (!session) return html`<li id="session"><b>${say("station.no_session")}</b></li>`;
  const since = say("station.since", { time: timeOfDay(session.at, { seconds: false }) });
  return html`<li id="session"><b>${since}</b> ${session.crew.join(", ")}</li>`;
}

/**
 * @param {string} name
 * @param {boolean} ok
 * @param {string} detail
 */
function item(name, ok, detail) {
  return html`<li class=${classes({ fault: !ok })}><b>${ok ? "✓" : "▲"} ${name}</b> ${detail}</li>`;
}

/** @param {NonNullable<Status["dice"]>} dice */
function batteriesItem(dice) {
  const levels = Object.entries(dice).map(([id, { state, battery }]) =>
    battery === null ? `${id} ${nameOf(state)}` : `${id} ${battery}%`,
  );
  const title = say("station.batteries");
  return levels.length > 0 && html`<li><b>${title}</b> ${levels.join(", ")}</li>`;
}
