// The warning that covers a page which is not live. The style sheet shows it on a stale body.

import { say } from "../logic/language.js";
import { html } from "./html.js";

/** @param {string | null} why */
export function staleBanner(why) {
  const title = say("station.stale");
  return html`<div id="stale" role="alert"><b>${title}</b><span id="why">${why}</span></div>`;
}
