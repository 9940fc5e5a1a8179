// Lets a keyboard or a numeric keypad press the page's buttons. A key does nothing but click a
// button, so it obeys the same rules as a finger.

const KEYS_THAT_WORK_A_FOCUSED_BUTTON = ["Enter", " ", "Shift"];

/**
 * @param {(key: string) => string | undefined} buttonFor It gives the id of the button to press.
 * @param {() => boolean} shielded It says whether presses are being ignored for a moment.
 */
export function listenToKeyboard(buttonFor, shielded) {
  // Enter confirms a throw, whichever button was last touched, unless someone is moving by Tab.
  let tabbing = false;
  addEventListener("pointerdown", () => (tabbing = false));
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const forFocusedControl = isForFocusedControl(event, tabbing);
    tabbing =
      event.key === "Tab" || (tabbing && KEYS_THAT_WORK_A_FOCUSED_BUTTON.includes(event.key));
    const id = forFocusedControl ? undefined : buttonFor(event.key);
    if (!id) return;
    event.preventDefault();
    if (!event.repeat && !shielded()) document.getElementById(id)?.click();
  });
}

/**
 * @param {KeyboardEvent} event
 * @param {boolean} tabbing
 */
function isForFocusedControl({ target, key }, tabbing) {
  if (target instanceof HTMLInputElement) return key !== "Escape";
  return target instanceof HTMLButtonElement && tabbing && key === "Enter";
}
