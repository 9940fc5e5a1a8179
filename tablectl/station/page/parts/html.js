// The one place that imports the vendored libraries. A page describes all that it shows with
// `html` templates, and Preact changes only what differs, so no button is replaced under a finger.
// A value in a template always goes in as text, whatever someone has typed.

import htm from "../vendor/htm/htm.module.js";
import { h } from "../vendor/preact/preact.module.js";

export { render } from "../vendor/preact/preact.module.js";

/** @typedef {import("../vendor/preact/preact.module.js").ComponentChildren} Html */

export const html = htm.bind(h);

/**
 * The names whose conditions hold, as a `class` attribute.
 * @param {Record<string, unknown>} conditions
 */
export function classes(conditions) {
  return Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(" ");
}
