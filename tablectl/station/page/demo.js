// The demo's own controls. They work the simulated hardware, not the table.

import { button, fill, h } from "./dom.js";
import { table } from "./table.js";

export function drawDemo(bar, { playing, plugged, doing }) {
  const game = table.state?.game;
  const act = (action, words, idle = false) => {
    const made = button(`#demo-${action}`, words, () => table.post({ demo: action }));
    made.disabled = idle && Boolean(doing);
    return made;
  };
  bar.hidden = false;
  fill(bar, [playing, plugged, !playing && doing, game], () => [
    h("b", "DEMO"),
    playing ? act("pause", "Take over") : act("play", "Let it play"),
    act("throw", "Throw", !playing),
    act("cock", "Cocked die", !playing),
    plugged ? act("unplug", "Unplug camera") : act("plug", "Plug it in"),
    game === "craps" ? act("barbudi", "To Barbudi") : act("craps", "To craps"),
  ]);
}
