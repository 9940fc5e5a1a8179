// Lets a keyboard or a numeric keypad press the page's buttons. A key does nothing but click a
// button, so it obeys the same rules as a finger.

import { REFLEXES } from "../logic/deadlines.js";
import { FACES } from "../logic/numbers.js";

const KEYS_THAT_WORK_A_FOCUSED_BUTTON = ["Enter", " ", "Shift"];

/**
 * @param {(key: string) => string | undefined} buttonFor It gives the id of the button to press.
 * @param {() => number} answeredAt When the table last answered a press.
 */
export function listenToKeyboard(buttonFor, answeredAt) {
  // Enter confirms a throw, whichever button was last touched, unless someone is moving by Tab.
  let tabbing = false;
  let last = { key: "", at: 0 };
  addEventListener("pointerdown", () => (tabbing = false));
  addEventListener("keydown", (event) => {
    if (isShortcut(event)) return;
    const forFocusedControl = isForFocusedControl(event, tabbing);
    tabbing =
      event.key === "Tab" || (tabbing && KEYS_THAT_WORK_A_FOCUSED_BUTTON.includes(event.key));
    const since = event.timeStamp - Math.max(last.at, answeredAt());
    const isAgain = event.key === last.key && since < REFLEXES.doubleTap;
    last = { key: event.key, at: event.timeStamp };
    const id = forFocusedControl ? undefined : buttonFor(event.key);
    if (!id) return;
    event.preventDefault();
    const button = document.getElementById(id);
    if (event.repeat || !button) return;
    if (!isAgain || mayRepeat(event.key, button)) button.click();
  });
}

/**
 * A die's face may, because a double is keyed as one face twice.
 * @param {string} key
 * @param {HTMLElement} button
 */
function mayRepeat(key, button) {
  return FACES.includes(Number(key)) || button.hasAttribute("data-repeats");
}

/** @param {KeyboardEvent} event */
function isShortcut({ ctrlKey, metaKey, altKey }) {
  return ctrlKey || metaKey || altKey;
}

/**
 * @param {KeyboardEvent} event
 * @param {boolean} tabbing
 */
function isForFocusedControl({ target, key }, tabbing) {
  if (target instanceof HTMLInputElement) return key !== "Escape";
  return target instanceof HTMLButtonElement && tabbing && key === "Enter";
}
