// What each screen chooses for itself. The address comes first, since a players' display has no
// buttons and two screens may share one browser. After that comes what the browser remembers.

import { useCatalogue } from "../logic/language.js";

/** @typedef {"lang" | "house_lang" | "speak"} Name */

/**
 * Each language's own name for itself, by its code.
 * @type {Record<string, string>}
 */
export const LANGUAGES = await fetched("/languages.json");

/** @param {Name} name */
export function preference(name) {
  return new URLSearchParams(location.search).get(name) ?? storage()?.getItem(name) ?? null;
}

/**
 * @param {Name} name
 * @param {string} value
 */
export function prefer(name, value) {
  storage()?.setItem(name, value);
  const address = new URL(location.href);
  address.searchParams.set(name, value);
  history.replaceState(history.state, "", address);
}

export async function loadLanguage() {
  const wishes = [preference("lang") ?? "", preference("house_lang") ?? "", ...navigator.languages];
  const codes = wishes.flatMap((wish) => [wish, wish.toLowerCase().split("-")[0]]);
  const language = codes.find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";
  useCatalogue(await fetched(`/language/${language}.json`));
  document.documentElement.lang = language;
}

/**
 * The page is worded before it hears of the table, so a new choice makes it start afresh.
 * @param {string} language It is empty if the house has made no choice.
 */
export function followHouseLanguage(language) {
  if (language === (preference("house_lang") ?? "")) return;
  prefer("house_lang", language);
  if (!preference("lang")) location.reload();
}

/** A browser that is set to keep nothing throws at the mere mention of its storage. */
function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

/** @param {string} path */
async function fetched(path) {
  const answer = await fetch(path);
  return answer.json();
}
