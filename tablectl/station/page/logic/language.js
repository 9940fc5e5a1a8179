// Puts a code from the catalogue into words. It is the controller's own catalogue, and has the same
// blanks: `{name}`, `{name:-}` for a list with its separator, and `{name:.0f}` for a number.

/** @typedef {string | number | readonly (string | number)[]} Value */

const BLANK_OR_BRACE = /\{\{|\}\}|\{(\w+)(?::([^}]*))?\}/g;
const NUMBER_FORMAT = /^(,?)(?:\.(\d)([f%]))?$/;

/** @type {Record<string, string>} */
let sentences = {};

/** @param {Record<string, string>} catalogue */
export function useCatalogue(catalogue) {
  sentences = catalogue;
}

/** How numbers are written and words are spoken, such as "it-IT". */
export function locale() {
  return sentences["about.locale"] ?? "en-US";
}

/**
 * Whether there is such a sentence, and these values fill it. Another version's may not.
 * @param {string} code
 * @param {object} [values]
 */
export function knows(code, values = {}) {
  if (!Object.hasOwn(sentences, code)) return false;
  const blanks = [...sentences[code].matchAll(BLANK_OR_BRACE)].map(([, name]) => name);
  return blanks.every((name) => !name || Object.hasOwn(values, name));
}

/**
 * @param {string} code
 * @param {Record<string, Value>} [values]
 */
export function say(code, values = {}) {
  return (sentences[code] ?? code).replace(BLANK_OR_BRACE, (found, name, format) =>
    name ? filled(values[name], format) : found[0],
  );
}

/**
 * The table sends a code beside its own words, and none beside those that the house has chosen.
 * @param {string | undefined} code
 * @param {string} words
 */
export function sayOr(code, words) {
  return code && knows(code) ? say(code) : words;
}

/**
 * A device or a state, by its name in the interface. A name that someone chose stays as it is.
 * @param {string} name
 */
export function nameOf(name) {
  return sayOr(`names.${name}`, name);
}

/**
 * The name of a sensor or the table's own keys. Any other station's name stays as it is.
 * @param {string} name The interface joins the names of sensors that agree with a plus sign.
 */
export function partName(name) {
  return name.split("+").map(nameOf).join("+");
}

/**
 * @param {Value} value
 * @param {string | undefined} format
 */
function filled(value, format) {
  if (Array.isArray(value)) return value.join(format ?? ", ");
  const parts = format && NUMBER_FORMAT.exec(format);
  if (typeof value !== "number" || !parts) return String(value);
  const places = Number(parts[2] ?? 0);
  return value.toLocaleString(locale(), {
    style: parts[3] === "%" ? "percent" : "decimal",
    useGrouping: Boolean(parts[1]),
    minimumFractionDigits: places,
    maximumFractionDigits: places,
  });
}
