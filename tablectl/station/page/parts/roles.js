// The address names a screen's role, so that a reload comes back to the same view.

/** @typedef {"stick" | "base" | "box" | "players" | "setup"} Role */

/** @type {Role[]} */
const ROLES = ["stick", "base", "box", "players", "setup"];

export function shownRole() {
  return ROLES.find((role) => location.pathname === `/${role}`) ?? "stick";
}

/** @param {Role} role */
export function showRole(role) {
  history.replaceState({ chosenHere: true }, "", role + location.search);
}

/** Whether someone came to this view by its tab, and so needs the tabs to leave it again. */
export function wasChosenHere() {
  return Boolean(history.state?.chosenHere);
}
