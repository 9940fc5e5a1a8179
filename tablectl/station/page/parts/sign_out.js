// Signing out, at a station or a pit that has a password.

/** @import { News } from "../payloads.js" */

import { say } from "../logic/language.js";
import { button } from "./controls.js";

/** @param {News} known */
export function signOutKey({ signed_in }) {
  return signed_in && button(say("station.sign_out"), { id: "sign-out", onPress: signOut });
}

/** If the station cannot be reached the page stays, so that nobody takes it for signed out. */
async function signOut() {
  const answer = await fetch("/sign-out", { method: "POST" }).catch(() => null);
  if (answer) location.reload();
}
