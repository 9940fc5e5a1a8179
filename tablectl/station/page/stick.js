// The stickman's view.

import { stickConsole } from "./console.js";
import { fill, h } from "./dom.js";
import { evidence, liveView } from "./evidence.js";
import { hands, totalOf } from "./recent.js";
import { throwCard } from "./throw.js";
import { workPanel } from "./work.js";

export function stickView() {
  const centre = workPanel("No centre bets to work", () => ({ wanted: (step) => step.section === "centre" }));
  const [card, keys, seen, live] = [throwCard(".large"), stickConsole(), evidence(), liveView()];
  const recent = h(".recent#recent");
  const node = h(".stick", card.node, h(".lower", centre.node, live.node, seen.node), recent, keys.node);

  function draw(state) {
    centre.node.hidden = Boolean(state.proposal);
    for (const part of [card, keys, seen, live, centre]) part.draw(state);
    fill(recent, state.recent, () => hands(state.recent.slice(-12), totalOf));
  }
  return { node, draw, key: keys.key };
}
