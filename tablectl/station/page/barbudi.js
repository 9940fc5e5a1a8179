// Barbudi: the ring of seats, whose throw it is, and the money.

import { stickConsole } from "./console.js";
import { button, die, fill, fitted, h } from "./dom.js";
import { evidence } from "./evidence.js";
import { seating } from "./running.js";
import { money, table } from "./table.js";
import { throwCard } from "./throw.js";
import { cover, decline, sideBet, stake } from "./wagers.js";
import { withheld, workLists } from "./work.js";

const MOST_LISTED = 6;

function drawRing({ players, shooter, fader, thrower, phase, to_draw, drawn }) {
  const next = phase === "draw" ? to_draw[0] : phase === "choice" ? null : thrower;
  const roles = { [shooter]: "shooter", [fader]: "fader" };
  const seat = (player, index) => {
    const made = h(`.seat.${roles[player] ?? "other"}${player === next ? ".next" : ""}#seat-${player}`, h("b", player), drawn[player] && die(drawn[player]), roles[player] && h("small", roles[player]));
    made.style.setProperty("--turn", `${index / players.length}turn`);
    return made;
  };
  const [above, large, below] =
    players.length < 2 ? ["Seat two", "–", "or more"]
    : phase === "draw" ? ["Player", next, "DRAWS"]
    : phase === "choice" ? ["Stop, or", "½", "GO ON?"]
    : [roles[next], next, "THROWS"];
  return [players.map(seat), h(".thrower#thrower", h("small", above), h("b", large), h("span", below))];
}

function drawMoney(state) {
  const { stake, two_shot, wagers, uncovered, to_cover, first_half, last, phase } = state;
  const row = (what, amount, spec = "") => h(`p${spec}`, h("span", what), h("b", amount));
  const some = (kind, title, words) => {
    const rows = wagers.filter((wager) => wager.kind === kind);
    const more = rows.length - MOST_LISTED;
    return rows.length > 0 && [h("h3", title), more > 0 && row(`${more} earlier`, ""), h(".listed", rows.slice(-MOST_LISTED).map((wager) => row(words(wager), money(wager.amount))))];
  };
  if (stake === null && !wagers.length && state.showing && (state.dues.length || last.commission === 0)) {
    if (withheld(state)) return [h("p.idle", "The last round ended before this screen was back."), button("#reveal", "Show it", () => (table.earlier = null))];
    const lists = workLists(state);
    return [lists.length ? lists : h("p.idle", "No money moves"), "commission" in last && row("Cut", money(last.commission), "#cut")];
  }
  if (phase === "draw") return h("p.idle", "Each player throws one die. The highest shoots.");
  return [
    state.showing && last.adjustments && !withheld(state) && workLists(state),
    row(two_shot ? "Two-shot" : "Stake", stake === null ? "none" : money(stake), ".stake#stake"),
    first_half && row("First half", first_half),
    uncovered > 0 && row(phase === "betting" ? "Open" : "Goes back", money(uncovered), ".open#uncovered"),
    to_cover && row("To cover", `player ${to_cover}`),
    some("cover", "Covers", (wager) => `Player ${wager.for_shooter}`),
    some("side_bet", "Side bets", (wager) => `${wager.for_shooter} v ${wager.for_fader}`),
    stake === null && !wagers.length && row("House cut", table.layout.cut),
  ];
}

export function barbudiView(dealer = true) {
  const [card, ring, sums] = [throwCard(".compact"), h(".ring"), fitted("section.panel.work.money#money")];
  const [keys, seen] = [stickConsole(), evidence()];
  const seats = button("#seating", "Seats", seating);
  const bets = [button("#do-stake", "Stake", stake), button("#do-cover", "Cover", cover), button("#do-side-bet", "Side bet", sideBet), button("#do-decline", "Decline", decline)];
  const ringBox = h("section.ring-box", ring);
  const node = dealer
    ? h(".barbudi", card.node, ringBox, sums, seen.node, h(".wagers", bets, seats), keys.node)
    : h(".barbudi.watching", card.node, ringBox, sums);

  function draw(state) {
    const { players, shooter, fader, thrower, phase, to_draw, drawn, seq } = state;
    for (const part of dealer ? [card, keys, seen] : [card]) part.draw(state);
    bets.forEach((key) => ([key.disabled, key.hidden] = [phase !== "betting", phase === "draw"]));
    bets[1].disabled ||= !state.uncovered;
    seats.hidden = phase !== "draw";
    fill(ring, [players, shooter, fader, thrower, phase, to_draw, drawn], () => drawRing(state));
    fill(sums, [seq, withheld(state)], () => drawMoney(state));
  }
  return { node, draw, key: dealer ? keys.key : null };
}
