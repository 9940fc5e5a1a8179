// The stickman's keys. Each die has its own row, so a double tap is never taken for a double.

import { button, die, fill, h, range } from "./dom.js";
import { table } from "./table.js";

const HALF_KEYED_MS = 8000;
const NEW_THROW_MS = 400; // a press this soon after a throw appears was meant for the one before
const REASONS = { 7: "Short", 8: "Off table", 9: "Cocked" };

export function stickConsole() {
  let keyed = null; // the first die, and the table as it then stood
  let asked = { seq: undefined, at: 0 };

  const send = (command) => {
    keyed = null;
    table.send(command);
  };
  const noRoll = (reason) => send({ cmd: "no_roll", proposal: asked.seq, reason });
  const pressFirst = (face) => {
    const { to_draw, seq } = table.state;
    if (to_draw?.length) return send({ cmd: "draw", player: to_draw[0], die: face });
    keyed = { face, seen: seq, proposal: asked.seq, turn: table.turn, until: performance.now() + HALF_KEYED_MS };
    table.onChange();
  };
  const pressSecond = (face) => send({ cmd: "roll", dice: [keyed.face, face], proposal: keyed.proposal, seen: keyed.seen });

  const first = range(1, 6).map((face) => button(`#first-${face}`, die(face), () => pressFirst(face)));
  const second = range(1, 6).map((face) => button(`#second-${face}`, die(face), () => pressSecond(face)));
  const confirm = button(".go#confirm", "", () => send({ cmd: "confirm", proposal: asked.seq }));
  const stop = button(".ask#stop", "Stop at half", () => send({ cmd: "second_shot", agreed: false }));
  const goOn = button(".ask#go-on", "Both go on", () => send({ cmd: "second_shot", agreed: true }));
  const plain = button(".danger#no-roll", "✕ No roll", () => noRoll());
  const reasons = Object.entries(REASONS).map(([key, words]) => button(`.danger.quiet#no-roll-${key}`, words, () => noRoll(words.toLowerCase())));
  const out = button("#dice-out", "Dice out", () => send({ cmd: "dice_out" }));
  const clear = button("#clear", "Clear", () => (keyed = null));
  const [prompt, choice] = [h("p.prompt#prompt"), h(".row.choice", stop, goOn)];
  const node = h("section.console", confirm, choice, prompt, h(".keys", first), h(".keys", second), h(".row", plain, out, clear), h(".row.reasons", reasons));

  function draw(state) {
    const { proposal, phase, to_draw } = state;
    const now = performance.now();
    if (proposal?.seq !== asked.seq) asked = { seq: proposal?.seq, at: now };
    if (keyed && (table.stale || now > keyed.until || keyed.turn !== table.turn)) keyed = null;
    const fresh = table.settling || (proposal && now - asked.at < NEW_THROW_MS);
    const [choosing, sure, drawer] = [phase === "choice", proposal?.status === "ok", to_draw?.[0]];

    for (const key of [confirm, plain, ...reasons]) key.ariaDisabled = Boolean(fresh);
    for (const key of [...first, out, stop, goOn]) key.ariaDisabled = table.settling;
    first.forEach((key, index) => ([key.ariaPressed, key.disabled] = [keyed?.face === index + 1, choosing]));
    second.forEach((key) => (key.disabled = !keyed));
    [confirm.hidden, choice.hidden, confirm.disabled] = [choosing, !choosing, !sure];
    [out.hidden, clear.hidden] = [Boolean(keyed), !keyed];
    fill(confirm, sure && proposal.dice, () => (sure ? `✓ Confirm ${proposal.dice.join("-")}` : "Confirm"));
    const words = choosing ? "The players choose" : keyed ? `${keyed.face} and … second die` : drawer ? `Key player ${drawer}'s draw` : "Key a roll: a die in each row";
    fill(prompt, words, () => words);
  }

  function key(name) {
    if (/^[1-6]$/.test(name)) return (keyed ? second : first)[name - 1];
    const [short, off, cocked] = reasons;
    const keys = { Enter: confirm, 0: plain, 7: short, 8: off, 9: cocked, "+": out, Escape: clear, Backspace: clear };
    return (choice.hidden ? keys : { ...keys, "/": stop, "*": goOn })[name];
  }
  return { node, draw, key };
}
