// The on-screen pads for an amount and for a PIN.

/** @import { TypedAmount, TypedPin } from "../logic/typing.js" */
/** @import { Html } from "../parts/html.js" */

import { decimalMark, showTyped } from "../logic/money.js";
import { button } from "../parts/controls.js";
import { keepFitted } from "../parts/fit.js";
import { html } from "../parts/html.js";

const MARKS = { "pad-point": ".", "pad-comma": "," };
const DIGIT_KEYS = Object.fromEntries([..."0123456789"].map((digit) => [digit, `pad-${digit}`]));
export const AMOUNT_KEYS = {
  ...DIGIT_KEYS,
  Backspace: "pad-back",
  ".": "pad-point",
  ",": "pad-comma",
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
  // The pad shows only the language's decimal mark. A keyboard can press the other too.
  const marks = Object.entries(MARKS).map(([id, mark]) =>
    button(mark, { id, hidden: mark !== decimalMark(), onPress: () => typed.type(mark) }),
  );
  const shown = showTyped(typed.text, currency);
  return pad(typed, typed.isAnAmount ? shown : html`<s>${shown}</s>`, marks);
}

/** @param {TypedPin} typed */
export function pinPad(typed) {
  const clear = button("C", { id: "pad-clear", onPress: () => typed.set("") });
  return pad(typed, "●".repeat(typed.text.length) || " ", clear);
}

/**
 * @param {TypedAmount | TypedPin} typed
 * @param {Html} shown
 * @param {Html} cornerKey
 */
function pad(typed, shown, cornerKey) {
  /** @param {string} digit */
  const digitKey = (digit) =>
    button(digit, { id: `pad-${digit}`, repeats: true, onPress: () => typed.type(digit) });
  return html`
    <div class="pad">
      <output id="typed" class="fit" ref=${keepFitted}>${shown}</output>
      ${[..."789456123"].map(digitKey)}
      ${cornerKey}
      ${digitKey("0")}
      ${button("⌫", { id: "pad-back", repeats: true, onPress: () => typed.backspace() })}
    </div>
  `;
}
