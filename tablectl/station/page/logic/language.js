// Puts a code from the catalogue into words. It is the controller's own catalogue, and has the same
// blanks: `{name}`, or `{name:-}` for a list with its separator.

/** @typedef {string | number | readonly (string | number)[]} Value */

/** @type {Record<string, string>} */
let sentences = {};

/** @param {Record<string, string>} catalogue */
export function useCatalogue(catalogue) {
  sentences = catalogue;
}

/**
 * @param {string} code
 * @param {Record<string, Value>} [values]
 */
export function say(code, values = {}) {
  return (sentences[code] ?? code).replace(/\{(\w+)(?::([^}]*))?\}/g, (_, name, separator) => {
    const value = values[name];
    return typeof value === "object" ? value.join(separator ?? ", ") : String(value);
  });
}
