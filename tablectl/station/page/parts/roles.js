// The address names a screen's role, so that a reload comes back to the same view.

/** @typedef {"stick" | "base" | "box" | "players" | "setup"} Role */

/** @type {Role[]} */
const ROLES = ["stick", "base", "box", "players", "setup"];

export function shownRole() {
  return ROLES.find((role) => location.pathname === `/${role}`) ?? "stick";
}

/** @param {Role} role */
export function showRole(role) {
  history.replaceState(null, "", role + location.search);
}
