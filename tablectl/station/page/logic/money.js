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
  return withCurrency(showAmount(cents), currency);
}

/**
 * The same with no currency, as it is on a chip.
 * @param {number} cents
 */
export function showAmount(cents) {
  const { whole, fraction } = split(cents);
  return style().whole.format(whole) + fraction;
}

/**
 * What has been typed on a pad so far, as in "12,5 €".
 * @param {string} typed
 * @param {string} currency
 */
export function showTyped(typed, currency) {
  return withCurrency(typed || "0", currency);
}

export function decimalMark() {
  return style().decimal;
}

/** Of the point and the comma, this is the one that is not the language's decimal mark. */
export function otherMark() {
  return decimalMark() === "." ? "," : ".";
}

/**
 * An amount as it would be typed, as in "1250,50".
 * @param {number} cents
 */
export function asTyped(cents) {
  const { whole, fraction } = split(cents);
  return `${whole}${fraction}`;
}

/**
 * The cents in a typed amount, or null if it is not one. Either mark may come before the cents,
 * since a numeric keypad has only one. Only the other mark may come between the thousands.
 * @param {string} typed
 */
export function readCents(typed) {
  const inThousands = new RegExp(
    `^[1-9]\\d{0,2}([${otherMark()}]\\d{3})+([${decimalMark()}]\\d*)?$`,
  );
  const plain = inThousands.test(typed) ? typed.replaceAll(otherMark(), "") : typed;
  const parts = /^(\d{0,9})(?:[.,](\d{0,2}))?$/.exec(plain);
  if (!parts) return null;
  // The digits are joined, because multiplying by 100 is not exact.
  const [, whole, fraction = ""] = parts;
  return Number(whole + fraction.padEnd(2, "0"));
}

/** @param {number} cents */
function split(cents) {
  const size = Math.abs(cents);
  const odd = size % 100;
  return {
    whole: (size - odd) / 100,
    fraction: odd ? decimalMark() + String(odd).padStart(2, "0") : "",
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
