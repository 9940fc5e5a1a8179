// The on-screen pads for an amount and for a PIN.

/** @import { TypedAmount, TypedPin } from "../logic/typing.js" */
/** @import { Html } from "../parts/html.js" */

import { decimalMark, showTyped } from "../logic/money.js";
import { button } from "../parts/controls.js";
import { html } from "../parts/html.js";

const DIGIT_KEYS = Object.fromEntries([..."0123456789"].map((digit) => [digit, `pad-${digit}`]));
export const AMOUNT_KEYS = {
  ...DIGIT_KEYS,
  Backspace: "pad-back",
  ".": "pad-point",
  ",": "pad-point",
};
export const PIN_KEYS = {
  ...DIGIT_KEYS,
  Backspace: "pad-back",
  ".": "pad-clear",
  ",": "pad-clear",
};

/**
 * @param {TypedAmount} typed
 * @param {string} currency
 */
export function amountPad(typed, currency) {
  const point = button(decimalMark(), { id: "pad-point", onPress: () => typed.type(".") });
  return pad(typed, showTyped(typed.text, currency), point);
}

/** @param {TypedPin} typed */
export function pinPad(typed) {
  const clear = button("C", { id: "pad-clear", onPress: () => typed.set("") });
  return pad(typed, "●".repeat(typed.text.length) || " ", clear);
}

/**
 * @param {TypedAmount | TypedPin} typed
 * @param {string} shown
 * @param {Html} cornerKey
 */
function pad(typed, shown, cornerKey) {
  /** @param {string} digit */
  const digitKey = (digit) =>
    button(digit, { id: `pad-${digit}`, onPress: () => typed.type(digit) });
  return html`
    <div class="pad">
      <output id="typed">${shown}</output>
      ${[..."789456123"].map(digitKey)}
      ${cornerKey}
      ${digitKey("0")}
      ${button("⌫", { id: "pad-back", onPress: () => typed.backspace() })}
    </div>
  `;
}
