// Money as people read and type it. Everywhere else it is a whole number of cents.

/**
 * An amount without its sign, as in "€1,250.50". Whole amounts are shown with no cents.
 * @param {number} cents
 * @param {string} currency
 */
export function showMoney(cents, currency) {
  const { whole, fraction } = split(cents);
  return `${currency}${whole.toLocaleString("en-US")}${fraction}`;
}

/**
 * An amount as it would be typed on a pad, as in "1250.50".
 * @param {number} cents
 */
export function asTyped(cents) {
  const { whole, fraction } = split(cents);
  return `${whole}${fraction}`;
}

/**
 * The cents in a typed amount. It joins digits, because multiplying by 100 is not exact.
 * @param {string} typed
 */
export function readCents(typed) {
  const [whole, fraction = ""] = typed.split(".");
  return Number(whole + fraction.padEnd(2, "0"));
}

/** @param {number} cents */
function split(cents) {
  const size = Math.abs(cents);
  const odd = size % 100;
  return {
    whole: (size - odd) / 100,
    fraction: odd ? `.${String(odd).padStart(2, "0")}` : "",
  };
}
