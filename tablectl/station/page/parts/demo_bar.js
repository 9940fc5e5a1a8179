// The demo's own controls. They work the simulated hardware, and not the table.

/** @import { Table } from "../link/table.js" */

import { say } from "../logic/language.js";
import { button } from "./controls.js";
import { html } from "./html.js";

/** @param {Table} table */
export function demoBar(table) {
  const { demo, state } = table.known;
  if (!demo) return html`<footer id="demo" hidden />`;
  // After a visitor takes over, the simulated crew first finishes what it was doing.
  const finishing = demo.doing && !demo.playing;

  // Nothing would see a throw while the camera is unplugged.
  const cannotThrow = finishing || !demo.plugged;

  /**
   * @param {string} action
   * @param {string} code
   */
  const control = (action, code, disabled = false) =>
    button(say(code), { id: `demo-${action}`, disabled, onPress: () => table.tellDemo(action) });

  const handOver = demo.playing
    ? control("pause", "station.take_over")
    : control("play", "station.let_it_play");
  const cable = demo.plugged
    ? control("unplug", "station.unplug")
    : control("plug", "station.plug_in");
  const otherGame =
    state?.game === "craps"
      ? control("barbudi", "station.to_barbudi")
      : control("craps", "station.to_craps");

  return html`
    <footer id="demo">
      <b>DEMO</b>
      ${handOver}
      ${control("throw", "station.throw", cannotThrow)}
      ${control("cock", "station.cocked_die", cannotThrow)}
      ${cable}
      ${otherGame}
    </footer>
  `;
}
