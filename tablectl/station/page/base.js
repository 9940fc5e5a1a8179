// The base dealer's view.

import { keyBet, oddAmount } from "./bets.js";
import { picker, POSITIONS } from "./dialog.js";
import { button, fill, h } from "./dom.js";
import { felt } from "./felt.js";
import { ladder } from "./ladder.js";
import { money, table } from "./table.js";
import { throwCard } from "./throw.js";
import { withheld, workPanel } from "./work.js";

export function baseView() {
  let [player, picked] = [null, false];
  const tabs = picker("tab", [["ladder", "Ladder"], ["bets", "Bets"]], "ladder", () => ([player, picked] = [null, true]));
  const touched = (bets) => (player ? keyBet(player, bets) : tabs.value === "bets" ? table.say("Choose a position first.") : oddAmount(bets));
  const wanted = (step) => step.section !== "centre" || step.do === "pay" || table.state.dues.length > 0;
  const [card, layout, rungs] = [throwCard(".strip"), felt(touched), ladder()];
  const work = workPanel("Nothing to take or pay", () => ({ wanted, player }));
  const seats = POSITIONS.map((n) => button(`#position-${n}`, "", () => (player = player === n ? null : n)));
  const positions = h(".positions", seats);
  const node = h(".base", card.node, layout.node, work.node, h(".tools", tabs.node, rungs.buttons), h("section.panel.under", rungs.node, positions));

  function drawSeat(seat, n, state) {
    const due = withheld(state) ? null : state.dues.find((due) => due.player === n);
    const betting = n in state.bets;
    seat.ariaPressed = player === n;
    seat.classList.toggle("empty", !state.players.includes(n));
    fill(seat, [due, betting], () => [h("b", n, betting && "•"), due?.pay ? h("small.pay", money(due.pay)) : due?.take > 0 && h("small.take", "−", money(due.take))]);
  }

  function draw(state) {
    if (!picked && Object.keys(state.bets).length) {
      tabs.pick("bets");
      picked = true;
    }
    [rungs.node.hidden, positions.hidden] = [tabs.value !== "ladder", tabs.value !== "bets"];
    for (const part of [card, rungs, work]) part.draw(state);
    layout.draw(state, player);
    seats.forEach((seat, index) => drawSeat(seat, index + 1, state));
  }
  return { node, draw };
}
