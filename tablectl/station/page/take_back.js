// Void and correct. The table says who would owe what before anything is committed.

import { answerIn, commit, dialog, numbers, picker, reasonField } from "./dialog.js";
import { button, die, fitted, h, range } from "./dom.js";
import { table } from "./table.js";
import { workLists } from "./work.js";

function drawPreview(reply) {
  if (!reply) return h("p.idle", "Choose the dice as they lay");
  if (!reply.ok) return h("p.idle", reply.message);
  const { state } = reply.preview;
  const lists = workLists(state);
  const then = state.game === "craps" ? `Puck ${state.point ? `ON ${state.point}` : "OFF"}` : state.phase === "choice" ? "Stop or go on" : `Player ${state.thrower} throws`;
  return [h("p.then", `Afterwards: ${then}`), lists.length ? lists : h("p.idle", "No money moves")];
}

export function takeBack(cmd) {
  const { standing, recent, game, players } = table.state;
  const faces = (name) => picker(name, range(1, 6).map((face) => [face, die(face)]), null);
  const dice = cmd === "correct" ? [faces("right-first"), faces("right-second")] : [];
  const thrower = cmd === "correct" && game === "barbudi" && picker("player", numbers(players), null);
  const why = reasonField(cmd === "correct" ? ["Miscalled", "Miskeyed", "Misread"] : ["Not a roll", "Keyed twice", "Cocked"]);
  const preview = fitted(".work.preview#preview");
  let previewed = null;

  const command = () => ({ cmd, roll: standing, ...(dice.length && { dice: dice.map((row) => row.value), thrower: thrower?.value }) });
  const go = button(".danger#commit", cmd === "void" ? "Void it" : "Correct it", () => commit({ ...command(), reason: why.text(), seen: previewed }));
  const ask = answerIn(preview, (reply) => {
    previewed = reply?.ok ? reply.state.seq : null;
    return drawPreview(reply);
  });

  function draw({ seq }) {
    ask(dice.every((row) => row.value) ? { ...command(), preview: true, seen: seq } : null);
    go.disabled = previewed === null || !why.text();
  }
  const title = `${cmd === "void" ? "Void" : "Correct"} ${recent.at(-1).dice.join("-")}, roll ${standing}`;
  const outcome = h(".column", thrower && [h("h3", "Thrown by, if that was wrong"), thrower.node], preview);
  dialog(title, [h(".column", dice.map((row) => row.node), why.node), outcome], [go], { draw });
}

/** The bets that the last void undid and that are still legal, until one is made or the dice move. */
export function toRemake({ last, seq, showing }) {
  return showing && last.seq === seq ? (last.undone ?? []).filter((undone) => undone.legal) : [];
}

export async function remake() {
  for (const { command } of toRemake(table.state)) {
    if (!(await table.send(command)).ok) return;
  }
}
