// What every tab of the set-up page has in common.

/** @import { Station } from "../dialogs/stack.js" */
/** @import { Look, SetUpLink } from "../link/setup.js" */
/** @import { Html } from "../parts/html.js" */
/** @import { Health, SetUpView } from "../payloads.js" */

import { worded } from "../logic/translation.js";
import { classes, html } from "../parts/html.js";

/** @typedef {Station & {link: SetUpLink}} TabContext What a tab works with. */

/**
 * `look` is what the table is to show.
 * @typedef {{
 *   look: Look,
 *   update?(view: SetUpView): void,
 *   render(view: SetUpView): Html,
 * }} Tab
 */

/** @param {Health | null | undefined} health */
export function healthRemark(health) {
  if (!health) return null;
  const words = worded(health.wording, health.detail);
  const look = classes({ remark: true, fault: !health.ok });
  return html`<p id="device-health" class=${look}>${health.ok ? "✓" : "▲"} ${words}</p>`;
}

/**
 * @param {string} title
 * @param {Html} controls
 */
export function setting(title, controls) {
  return html`<div class="setting"><h3>${title}</h3>${controls}</div>`;
}
