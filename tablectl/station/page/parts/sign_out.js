// Signing out, at a station or a pit that has a password, and what is wrong with that password.

/** @import { News } from "../payloads.js" */

import { say } from "../logic/language.js";
import { button } from "./controls.js";
import { html } from "./html.js";

let couldNotSignOut = false;

/** @param {News} known */
export function signOutKey({ signed_in }) {
  if (!signed_in) return null;
  return html`
    ${button(say("station.sign_out"), { id: "sign-out", onPress: signOut })}
    <p id="still-signed-in" role="alert" hidden=${!couldNotSignOut}>
      ${say("station.still_signed_in")}
    </p>
  `;
}

/** If the station cannot be reached the page stays, so that nobody takes it for signed out. */
async function signOut() {
  const answer = await fetch("/sign-out", { method: "POST" }).catch(() => null);
  couldNotSignOut = !answer;
  if (answer) location.reload();
}

/** @param {News} known */
export function passwordFaults({ password_ignored }) {
  return password_ignored ? [say("station.password_ignored", password_ignored)] : [];
}
