// Lists that are too long for their box go in pages, since a dealer can neither scroll nor squint.
// Only the browser knows how much fits, so the pages are made here, after each drawing.

import { say } from "../logic/language.js";
import { fit, shrink, whenChanged } from "./fit.js";
import { html } from "./html.js";

// At 800 by 480 this is 16 pixels or more.
const SMALLEST_PERCENT = 70;

/**
 * Give this as the `ref` of a box with the class `fit`, whose last child is `pageKey()`. Each `li`
 * is kept whole. The box goes back to its first page when its `data-subject` changes.
 * @param {HTMLElement | null} box
 */
export function keepPaged(box) {
  if (!box) return;
  let page = 0;
  let subject = box.dataset.subject;
  const layOut = () => {
    if (box.dataset.subject !== subject) page = 0;
    subject = box.dataset.subject;
    page = showPage(box, page);
  };
  whenChanged(box, layOut);
  new MutationObserver(layOut).observe(box, { attributeFilter: ["data-subject"] });
  box.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest(".page-key"))) return;
    page += 1;
    layOut();
  });
}

export function pageKey() {
  const more = say("dealer_work.more");
  return html`<button type="button" key="page" class="page-key">${more}</button>`;
}

/**
 * Gives the page that it showed, which after the last is the first again.
 * @param {HTMLElement} box
 * @param {number} wanted
 */
function showPage(box, wanted) {
  const lines = [...box.querySelectorAll("li")];
  showOnly(lines, lines);
  box.toggleAttribute("data-paged", false);
  if (shrink(box, SMALLEST_PERCENT) || lines.length === 0) return 0;
  box.toggleAttribute("data-paged", true);
  const pages = splitIntoPages(box, lines);
  const page = wanted < pages.length ? wanted : 0;
  // Small print is better than a sum that is cut off, where even one line is too much for the box.
  if (!fits(box, lines, pages[page])) fit(box);
  box.querySelector(".page-key")?.setAttribute("data-page", `${page + 1}/${pages.length}`);
  return page;
}

/**
 * @param {HTMLElement} box
 * @param {HTMLElement[]} lines
 */
function splitIntoPages(box, lines) {
  const pages = [];
  let rest = lines;
  while (rest.length > 0) {
    let count = 1;
    while (count < rest.length && fits(box, lines, rest.slice(0, count + 1))) count += 1;
    pages.push(rest.slice(0, count));
    rest = rest.slice(count);
  }
  return pages;
}

/**
 * @param {HTMLElement} box
 * @param {HTMLElement[]} lines
 * @param {HTMLElement[]} shown
 */
function fits(box, lines, shown) {
  showOnly(lines, shown);
  return box.scrollHeight <= box.clientHeight + 1;
}

/**
 * @param {HTMLElement[]} lines
 * @param {HTMLElement[]} shown
 */
function showOnly(lines, shown) {
  for (const line of lines) line.toggleAttribute("data-away", !shown.includes(line));
}
