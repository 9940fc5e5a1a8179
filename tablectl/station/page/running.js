// The boxman's dialogs for running the table: seats, shooter, dice, game and session.

import { answerIn, commit, dialog, field, numbers, picker, POSITIONS, reasonField } from "./dialog.js";
import { button, h } from "./dom.js";
import { table } from "./table.js";

const WARNINGS = {
  point_is_on: "A point is on",
  bets_are_up: "Bets are up",
  round_under_way: "A round is under way",
  throw_waits: "A throw waits for its answer",
};

function form(title, body, words, command, ready = () => true) {
  const go = button(".go#commit", words, () => commit(command()));
  dialog(title, h(".column", body), [go], { draw: () => (go.disabled = !ready()), spec: ".medium" });
}

export function seating() {
  const seated = new Set(table.state.players);
  const toggle = (n) => {
    const made = button(`#sit-${n}`, n, () => (made.ariaPressed = !seated.delete(n) && Boolean(seated.add(n))));
    made.ariaPressed = seated.has(n);
    return made;
  };
  form("Who is at the table?", h(".picker.player", POSITIONS.map(toggle)), "Seat them", () => ({ cmd: "seat", players: [...seated] }));
}

export function shooter() {
  const { game, players, shooter, fader, thrower } = table.state;
  if (game === "craps") {
    const who = picker("player", numbers(players), players.find((player) => player > shooter) ?? players[0]);
    return form(`Player ${shooter} passes the dice to`, who.node, "Pass the dice", () => ({ cmd: "pass_dice", player: who.value }));
  }
  const options = [[shooter, `Shooter, ${shooter}`], [fader, `Fader, ${fader}`], ["draw", "A new draw"]];
  const [who, why] = [picker("turn", options, thrower), reasonField(["Missed a blank", "Counted twice"])];
  const command = () => (who.value === "draw" ? { cmd: "new_draw" } : { cmd: "turn", thrower: who.value, reason: why.text() });
  form("Whose throw is it?", [who.node, why.node], "Put it right", command);
}

export function diceChange() {
  const [set, why] = [field("dice-set", "The new set's number", 60), reasonField(["Routine", "Left the table", "Damaged"])];
  form("Change the dice", [set.node, why.node], "Change", () => ({ cmd: "change_dice", dice_set: set.text(), reason: why.text() }), set.text);
}

export function gameChange() {
  const { game } = table.state;
  const which = picker("game", [["craps", "Craps"], ["barbudi", "Barbudi"]], game === "craps" ? "barbudi" : "craps");
  const body = [which.node, h("p", "The game changes only with nothing at stake.")];
  form("Change the game", body, "Change", () => ({ cmd: "change", game: which.value }), () => which.value !== game);
}

export function openSession() {
  const [crew, set] = [field("crew", "The crew, with commas between", 400), field("dice-set", "The dice set's number", 60, table.state.dice_set)];
  const names = () => crew.text().split(",").map((name) => name.trim()).filter(Boolean);
  const command = () => ({ cmd: "open_session", crew: names(), dice_set: set.text() || null });
  form("Open a session", [crew.node, set.node], "Open", command, () => names().length);
}

export function closeSession() {
  const warnings = h(".column#warnings");
  const go = button(".danger#commit", "Close it", () => commit({ cmd: "close_session" }));
  const ask = answerIn(warnings, (reply) => {
    go.disabled = !reply?.ok;
    const open = reply?.preview?.event.warnings.map((name) => h("p.warning", `▲ ${WARNINGS[name]}`));
    return !reply?.ok ? h("p", reply?.message) : open.length ? open : h("p", "✓ Nothing is at stake.");
  });
  dialog("Close the session?", warnings, [go], { draw: ({ seq }) => ask({ cmd: "close_session", preview: true, seen: seq }), spec: ".narrow" });
}
