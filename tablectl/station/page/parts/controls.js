// Buttons and pickers. They remember nothing: whoever draws one says what it shows.

/** @import { Html } from "./html.js" */

import { html } from "./html.js";

/**
 * @typedef {object} ButtonOptions
 * @property {() => unknown} onPress
 * @property {string} [id]
 * @property {string} [look] Its classes.
 * @property {boolean} [disabled]
 * @property {boolean} [tooSoon] It ignores presses for a moment, without the flicker of dimming.
 * @property {boolean} [hidden]
 * @property {boolean} [pressed]
 * @property {boolean} [repeats] Each tap counts, however quick. On any other, a double tap is one.
 */

/**
 * @param {Html} label
 * @param {ButtonOptions} options
 */
export function button(label, options) {
  const { onPress, id, look, disabled, tooSoon, hidden, pressed, repeats } = options;
  // The key keeps Preact from turning a button into another one while a finger is on it.
  return html`
    <button
      type="button"
      key=${id}
      id=${id}
      class=${look}
      disabled=${disabled}
      hidden=${hidden}
      aria-disabled=${tooSoon}
      aria-pressed=${pressed}
      data-repeats=${repeats}
      onClick=${() => tooSoon || onPress()}
    >
      ${label}
    </button>
  `;
}

/**
 * A choice of one among some options. Each button's id is the name and the option's value.
 * @template {string | number} Value
 * @param {string} name
 * @param {{value: Value, label: Html}[]} options
 * @param {Value | null} chosen
 * @param {(value: Value) => unknown} onPick
 */
export function picker(name, options, chosen, onPick) {
  const buttons = options.map(({ value, label }) =>
    button(label, {
      id: `${name}-${value}`,
      pressed: value === chosen,
      onPress: () => onPick(value),
    }),
  );
  return html`<div class="picker ${name}">${buttons}</div>`;
}

/** @param {number[]} players */
export function playerOptions(players) {
  return players.map((player) => ({ value: player, label: player }));
}

/**
 * What a panel says when it has nothing to show.
 * @param {Html} words
 */
export function idle(words) {
  return html`<p class="idle">${words}</p>`;
}
