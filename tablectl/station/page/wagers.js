// Barbudi's betting dialogs.

import { amountPad, commit, committer, dialog, numbers, picker } from "./dialog.js";
import { button, h } from "./dom.js";
import { money, table } from "./table.js";

/** It answers the round as it stood when opened, so that two dealers cannot key one cover twice. */
function wager(title, body, command, { suggested = 0, ready = (cents) => cents > 0 } = {}) {
  const pad = amountPad();
  const send = committer();
  const go = button(".go#set", "Set", () => send({ ...command(), amount: pad.cents() }));
  pad.suggest(suggested);
  dialog(title, [h(".column", body), pad.node], [go], { draw: () => (go.disabled = !ready(pad.cents())), keys: { ...pad.keys, Enter: go } });
}

export function stake() {
  const { fader, stake, two_shot } = table.state;
  const shots = picker("shots", [[1, "One shot"], [2, "Two-shot"]], two_shot ? 2 : 1);
  wager(`Player ${fader} stakes`, shots.node, () => ({ cmd: "stake", two_shot: shots.value === 2 }), { suggested: stake, ready: () => true });
}

export function cover() {
  const { players, fader, to_cover, uncovered } = table.state;
  const who = picker("player", numbers(players.filter((player) => player !== fader)), to_cover);
  wager(`Cover: ${money(uncovered)} is open`, [h("h3", "Player"), who.node], () => ({ cmd: "cover", player: who.value }), { suggested: uncovered });
}

export function sideBet() {
  const [one, other] = ["for-shooter", "for-fader"].map((name) => picker(name, numbers(table.state.players), null));
  const body = [h("h3", "For the shooter"), one.node, h("h3", "For the fader"), other.node];
  const ready = (cents) => cents > 0 && one.value && other.value;
  wager("Side bet", body, () => ({ cmd: "side_bet", for_shooter: one.value, for_fader: other.value }), { ready });
}

export function decline() {
  const go = button(".danger#commit", "Decline", () => commit({ cmd: "decline" }));
  dialog("Decline this round?", h("p", "Every bet goes back."), [go], { spec: ".narrow" });
}
