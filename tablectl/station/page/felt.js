// One end of a craps layout, lit as the table's lamps are.

import { button, fill, h } from "./dom.js";
import { label, money, table } from "./table.js";

const NUMBERS = { 4: "4", 5: "5", 6: "SIX", 8: "8", 9: "NINE", 10: "10" };
const ZONES = [
  ["dont-come", "DON'T COME", /^dont_come$/],
  ...Object.entries(NUMBERS).flatMap(([n, words]) => [
    [`lay-${n}`, "LAY", RegExp(`^(lay|place_lose|dont_come|dont_come_odds)_${n}$`)],
    [`box-${n}`, words, RegExp(`^(place|buy|come|come_odds)_${n}$`)],
  ]),
  ["come", "COME", /^come$/],
  ["big", "BIG 6 8", /^big_/],
  ["field", "FIELD", /^field$/, "2 3 4 9 10 11 12"],
  ["dont-pass", "DON'T PASS", /^dont_pass/],
  ["pass", "PASS LINE", /^pass/],
  ["hard", "HARD", /^hard_/],
  ["hop", "HOP", /^hop_/],
  ["one-roll", "ONE ROLL", /^(any_seven|any_craps|two|three|eleven|twelve|horn|world|c_and_e)$/],
  ["side", "SIDE", /^(hot_dice|small|tall|all)$/],
];
const MIXED = ["big", "hard", "hop", "one-roll", "side"]; // these say which of their bets won
const FIRST = /^(place|lay)_\d/; // what is most often bet in a number's box

const betsOf = (pattern) => Object.keys(table.layout.bets).filter((bet) => pattern.test(bet)).sort((a, b) => FIRST.test(b) - FIRST.test(a));

export function felt(touched) {
  const zones = ZONES.map(([name, words, pattern, small]) => {
    const [title, marks] = [h("b"), h("span.marks")];
    const node = button(`.zone#zone-${name}`, [title, small && h("small", small), marks], () => touched(betsOf(pattern)));
    node.style.gridArea = name;
    return { name, words, pattern, node, title, marks };
  });

  function draw({ signals, point, bets }, player) {
    for (const { name, words, pattern, node, title, marks } of zones) {
      const own = betsOf(pattern);
      const lit = ["win", "lose"].find((signal) => own.some((bet) => signals[bet] === signal));
      const stakes = own.map((bet) => bets[player]?.[bet]).filter(Boolean);
      const puck = point ? name === `box-${point}` && "ON" : name === "dont-come" && "OFF";
      const named = (MIXED.includes(name) && own.filter((bet) => signals[bet] === "win").map(label).slice(-2).join(", ")) || words;
      const covered = name === `lay-${point}`; // by the puck
      fill(title, [named, covered], () => !covered && named);
      node.ariaLabel = covered ? `LAY ${point}` : null;
      node.disabled = !own.length;
      node.dataset.lit = lit ?? "";
      fill(marks, [lit, named, stakes, puck], () => [
        puck && h(`span.marker.${puck.toLowerCase()}`, puck),
        lit && named === words && h("span.result", lit === "win" ? "▲" : "▼"),
        stakes.length > 0 && h("span.chip", money(stakes[0]), stakes.length > 1 && "+"),
      ]);
    }
  }
  return { node: h("section.felt", zones.map((zone) => zone.node)), draw };
}
