// The demo's own controls. They work the simulated hardware, and not the table.

/** @import { Table } from "../link/table.js" */

import { button } from "./controls.js";
import { html } from "./html.js";

/** @param {Table} table */
export function demoBar(table) {
  const { demo, state } = table.known;
  if (!demo) return html`<footer id="demo" hidden />`;
  // After a visitor takes over, the simulated crew first finishes what it was doing.
  const finishing = demo.doing && !demo.playing;

  /**
   * @param {string} action
   * @param {string} label
   */
  const control = (action, label, disabled = false) =>
    button(label, { id: `demo-${action}`, disabled, onPress: () => table.tellDemo(action) });

  return html`
    <footer id="demo">
      <b>DEMO</b>
      ${demo.playing ? control("pause", "Take over") : control("play", "Let it play")}
      ${control("throw", "Throw", finishing)}
      ${control("cock", "Cocked die", finishing)}
      ${demo.plugged ? control("unplug", "Unplug camera") : control("plug", "Plug it in")}
      ${state?.game === "craps" ? control("barbudi", "To Barbudi") : control("craps", "To craps")}
    </footer>
  `;
}
