// Dialogs on a craps bet: what an odd amount is paid, and keying one player's stake.

import { amountPad, answerIn, committer, dialog, picker } from "./dialog.js";
import { button, fill, fitted, h } from "./dom.js";
import { label, money, table } from "./table.js";

const choices = (bets) => bets.map((bet) => [bet, label(bet)]);

function drawQuote(reply) {
  if (!reply) return h("p.idle", "Key the stake");
  if (!reply.ok) return h("p.idle", reply.message);
  const { bet, wins, commission } = reply.payout;
  const won = table.state.work.find((step) => step.area === bet)?.pays;
  const rows = wins.some((win) => win.printed === won) ? wins.filter((win) => win.printed === won) : wins;
  const row = (win) => [
    h("p.pays", h("span", win.on.length > 0 && rows.length > 1 && `${win.on.join("/")}: `, win.printed), h("b", money(win.winnings))),
    win.commission > 0 && h("small", `After ${money(win.commission)} commission. `),
    win.even_stakes.length > 0 && rows.length === 1 && h("small", `${win.even_stakes.map(money).join(" or ")} would pay evenly.`),
  ];
  return [rows.map(row), commission > 0 && h("small", `Commission of ${money(commission)} when it is made.`)];
}

export function oddAmount(bets) {
  const won = (bet) => table.state.work.some((step) => step.area === bet && step.pays);
  const [pad, which, quote] = [amountPad(), picker("bet", choices(bets), bets.find(won) ?? bets[0]), fitted(".quote#quote")];
  const ask = answerIn(quote, drawQuote);
  const draw = () => ask(pad.cents() ? { cmd: "payout", bet: which.value, amount: pad.cents() } : null);
  dialog("What a stake is paid", [h(".column", which.node, quote), pad.node], [], { draw, keys: pad.keys });
}

export function keyBet(player, bets) {
  const stakeOf = (bet) => table.state.bets[player]?.[bet] ?? 0;
  const pad = amountPad();
  const which = picker("bet", choices(bets), bets.find(stakeOf) ?? bets[0], (bet) => pad.suggest(stakeOf(bet)));
  const commit = committer();
  const send = (command) => commit({ ...command, player, bet: which.value });
  const set = (amount) => send({ cmd: "bet", amount });
  const call = (id, words, on) => Object.assign(button(`#call-${id}`, words, () => send({ cmd: "working", on })), { on });
  const calls = [call("on", "On", true), call("off", "Off", false), call("house", "House", null)];
  const down = button(".danger#take-down", "Take down", () => set(0));
  const press = button("#press", "Press ×2", () => set(2 * stakeOf(which.value)));
  const go = button(".go#set", "Set", () => set(pad.cents()));
  const [up, working] = [h("p.up#up"), h(".row", calls)];

  function draw(state) {
    const [stake, terms] = [stakeOf(which.value), table.layout.bets[which.value]];
    const limits = `${money(terms.minimum)} to ${terms.maximum ? money(terms.maximum) : "the odds' limit"}`;
    fill(up, [stake, limits], () => [h("b", stake ? `${money(stake)} up` : "Nothing up"), h("small", limits)]);
    down.disabled = press.disabled = !stake;
    go.disabled = !pad.cents();
    working.hidden = !(stake && terms.can_be_off);
    for (const key of calls) key.ariaPressed = key.on === (state.working[player]?.[which.value] ?? null);
  }
  pad.suggest(stakeOf(which.value));
  dialog(`Player ${player}`, [h(".column", which.node, up, working), pad.node], [down, press, go], { draw, keys: { ...pad.keys, Enter: go } });
}
