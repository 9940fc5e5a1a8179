// Makes a double tap one press, on every key of the page.

/** @import { Tap } from "../logic/double_tap.js" */

import { isDoubleTap } from "../logic/double_tap.js";

/**
 * @param {() => number} [answeredAt] When the table last answered a press. Someone who tires of
 *   waiting taps again, so the time for a double tap starts afresh with the answer.
 */
export function ignoreDoubleTaps(answeredAt = () => -Infinity) {
  /** @type {Tap | null} */
  let pressed = null;

  /** @param {MouseEvent} event */
  function onClick(event) {
    // A click with no count came from the keyboard, which looks after its own.
    if (event.detail === 0 || !(event.target instanceof Element)) return;
    const key = keyOf(event.target);
    const tap = {
      x: event.clientX,
      y: event.clientY,
      at: event.timeStamp,
      key,
      outline: key.getBoundingClientRect(),
      repeats: key.hasAttribute("data-repeats"),
    };
    if (pressed) pressed.at = Math.max(pressed.at, answeredAt());
    if (pressed && key.matches("button") && isDoubleTap(pressed, tap, keyUnder(pressed))) {
      event.stopImmediatePropagation();
      event.preventDefault();
      // A third tap belongs to the same press.
      pressed.at = tap.at;
    } else {
      pressed = tap;
    }
  }

  addEventListener("click", onClick, { capture: true });
}

/** @param {Element} element */
function keyOf(element) {
  return element.closest("button") ?? element;
}

/** @param {Tap} tap */
function keyUnder({ x, y }) {
  const element = document.elementFromPoint(x, y);
  return element && keyOf(element);
}
