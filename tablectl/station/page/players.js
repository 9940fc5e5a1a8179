// The players' display. It has nothing to press.

import { die, fill, h } from "./dom.js";
import { hands, totalOf } from "./recent.js";
import { money, table } from "./table.js";
import { throwCard } from "./throw.js";

const fact = (id, title, ...body) => h(`section.panel.fact#${id}`, h("h3", title), body);

function drawFacts({ hand }, { minimum, maximum, odds, bets }) {
  const times = [...new Set([odds[4], odds[5], odds[6]])].join("-");
  const point = (n) => h(hand.points_made.includes(n) ? "li.made" : "li", n);
  return [
    fact("hand", "This hand", h("b", hand.rolls), h("span", hand.rolls === 1 ? "roll" : "rolls")),
    fact("points", `${bets.hot_dice ? "Hot Dice points" : "Points"}: ${hand.points_made.length}`, h("ol", [4, 5, 6, 8, 9, 10].map(point))),
    fact("limits", `Limits · odds ${times}×`, h("strong", `${money(minimum)} – ${money(maximum)}`)),
  ];
}

export function playersView() {
  const [card, facts, recent] = [throwCard(".large"), h(".facts"), h(".recent#recent")];
  const node = h(".players", card.node, facts, h("section.panel.history", h("h3", "Last 20 rolls, hand by hand"), recent));

  function draw(state) {
    const { minimum, maximum, odds, rules } = table.layout;
    card.draw(state);
    fill(facts, [state.hand, state.currency, minimum, maximum, odds, rules], () => drawFacts(state, table.layout));
    fill(recent, state.recent, () => hands(state.recent, (roll) => [h("b", totalOf(roll)), roll.dice.map(die)]));
  }
  return { node, draw };
}
