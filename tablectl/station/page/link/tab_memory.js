// What a page keeps across a reload. Each tab of the browser has its own. A browser that is set to
// keep nothing throws at the mere mention of its storage, and the page then does without.

/** @typedef {"setup_key" | "setup_tab" | "left_live" | "ticked"} Name */

/**
 * @param {Name} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    sessionStorage.setItem(name, JSON.stringify(value));
  } catch {
    // It lasts until the reload.
  }
}

/** @param {Name} name */
export function remembered(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name) ?? "null");
  } catch {
    return null;
  }
}
