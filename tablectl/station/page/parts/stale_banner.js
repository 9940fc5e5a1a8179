// The warning that covers a page which is not live. The style sheet shows it on a stale body.

import { html } from "./html.js";

/** @param {string | null} why */
export function staleBanner(why) {
  return html`<div id="stale" role="alert"><b>STALE</b><span id="why">${why}</span></div>`;
}
