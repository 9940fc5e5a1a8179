// Money as people read and type it. Everywhere else it is a whole number of cents.

import { locale } from "./language.js";

/** @type {Map<string, {decimal: string, currencyFirst: boolean, whole: Intl.NumberFormat}>} */
const STYLES = new Map();

/**
 * An amount without its sign, as in "€1,250.50" or "12,50 €". Whole amounts have no cents.
 * @param {number} cents
 * @param {string} currency
 */
export function showMoney(cents, currency) {
  const { whole, fraction } = split(cents);
  return withCurrency(style().whole.format(whole) + fraction.replace(".", decimalMark()), currency);
}

/**
 * What has been typed on a pad so far, as in "12,5 €".
 * @param {string} typed
 * @param {string} currency
 */
export function showTyped(typed, currency) {
  return withCurrency((typed || "0").replace(".", decimalMark()), currency);
}

export function decimalMark() {
  return style().decimal;
}

/**
 * An amount as a pad holds it, as in "1250.50". It has a point in every language.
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

/**
 * @param {string} amount
 * @param {string} currency
 */
function withCurrency(amount, currency) {
  if (style().currencyFirst || !currency) return currency + amount;
  return `${amount}\u00a0${currency.trim()}`;
}

/** A house's currency is any sign that it likes, so it goes where the locale puts the euro's. */
function style() {
  const known = STYLES.get(locale());
  if (known) return known;
  const euros = new Intl.NumberFormat(locale(), { style: "currency", currency: "EUR" });
  const parts = euros.formatToParts(1.5);
  const found = {
    decimal: parts.find((part) => part.type === "decimal")?.value ?? ".",
    currencyFirst: parts[0].type === "currency",
    whole: new Intl.NumberFormat(locale()),
  };
  STYLES.set(locale(), found);
  return found;
}
