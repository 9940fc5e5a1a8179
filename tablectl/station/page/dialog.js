// Dialogs, and the pads and pickers that go in them.

import { $, button, fill, h, range } from "./dom.js";
import { table } from "./table.js";

const SHIELD_MS = 300; // so that a double tap does not land on whatever has just appeared
const open = [];
let lowering;

export const topDialog = () => open.at(-1);
export const closeDialogs = () => [...open].forEach((dialog) => dialog.close());

function restack() {
  $("dialogs").replaceChildren(...open.slice(-1).map((dialog) => dialog.node));
  $("view").inert = open.length > 0;
  $("shield").hidden = false;
  clearTimeout(lowering);
  lowering = setTimeout(() => ($("shield").hidden = true), SHIELD_MS);
}

/** `draw` is called with each state. `keys` maps keyboard keys to buttons. */
export function dialog(title, body, actions, { draw, keys = {}, spec = "" } = {}) {
  const close = () => {
    if (!open.includes(made)) return;
    open.splice(open.indexOf(made), 1);
    restack();
  };
  const cancel = button("#close", actions.length ? "Cancel" : "Close", close);
  const box = h(`section.dialog${spec}`, h("h2", title), h(".body", body), h(".actions", cancel, actions));
  Object.assign(box, { role: "dialog", ariaModal: "true", ariaLabel: title });
  const made = { node: h(".veil", box), close, draw, key: (key) => (key === "Escape" ? cancel : keys[key]) };
  open.push(made);
  restack();
  draw?.(table.state);
  return made;
}

/** Sends a command, with a supervisor's PIN if the table wants one, and closes up if it is accepted. */
export async function commit(command) {
  const reply = await table.send(command);
  if (reply.ok) closeDialogs();
  else if (reply.reason === "needs_pin") askPin({ seen: reply.state.seq, ...command });
  return reply;
}

/** A `commit` that answers the table as it stood when this was made, or at its last refusal. */
export function committer() {
  let seen = table.state.seq;
  return async (command) => {
    await commit({ ...command, seen });
    seen = table.state.seq;
  };
}

function askPin(command) {
  table.say("");
  const pad = digitPad(/^\d{0,12}$/, (typed) => "●".repeat(typed.length) || " ", false);
  const go = button(".go#sign", "Sign", async () => {
    const pin = pad.typed;
    pad.set("");
    if ((await commit({ ...command, pin })).reason === "stale") made.close();
  });
  const draw = () => (go.disabled = pad.typed.length < 6);
  const made = dialog("Supervisor's PIN", pad.node, [go], { draw, keys: { ...pad.keys, Enter: go }, spec: ".narrow" });
}

function digitPad(allowed, shown, point) {
  const display = h("output#typed");
  let fresh = false; // a suggested amount gives way to the first key
  const pad = {
    typed: "",
    keys: {},
    set(text, suggested = false) {
      if (allowed.test(text)) [pad.typed, fresh] = [text, suggested];
      display.textContent = shown(pad.typed);
      table.onChange();
    },
  };
  for (const key of "7894561230") pad.keys[key] = button(`#pad-${key}`, key, () => pad.set((fresh ? "" : pad.typed) + key));
  pad.keys["."] = point ? button("#pad-point", ".", () => pad.set(`${fresh ? "" : pad.typed}.`)) : button("#pad-clear", "C", () => pad.set(""));
  pad.keys.Backspace = button("#pad-back", "⌫", () => pad.set(pad.typed.slice(0, -1)));
  pad.node = h(".pad", display, [..."789456123.0", "Backspace"].map((key) => pad.keys[key]));
  display.textContent = shown("");
  return pad;
}

/** Typed in euros or dollars, and read as cents. */
export function amountPad() {
  const pad = digitPad(/^\d{0,9}(\.\d{0,2})?$/, (typed) => table.state.currency + (typed || "0"), true);
  pad.cents = () => {
    const [whole, part = ""] = pad.typed.split(".");
    return Number(whole + part.padEnd(2, "0"));
  };
  pad.suggest = (cents) => pad.set(cents ? String(cents).padStart(3, "0").replace(/(..)$/, ".$1").replace(/\.00$/, "") : "", true);
  return pad;
}

/** One of some options, each [value, label]. */
export function picker(name, options, value, picked = () => {}) {
  const made = { value, node: h(`.picker.${name}`) };
  made.pick = (next) => {
    made.value = next;
    options.forEach(([option], index) => (made.node.children[index].ariaPressed = option === next));
  };
  const press = (option) => () => {
    made.pick(option);
    picked(option);
    table.onChange();
  };
  made.node.append(...options.map(([option, words]) => button(`#${name}-${option}`, words, press(option))));
  made.pick(value);
  return made;
}

export const numbers = (list) => list.map((n) => [n, n]);
export const POSITIONS = range(1, 16);

export function field(id, words, longest, value = "") {
  const input = Object.assign(h(`input#${id}`), { value, maxLength: longest, autocomplete: "off" });
  return { node: h("label", words, input), input, text: () => input.value.trim() };
}

/** A kiosk may have no keyboard, so the usual reasons are a press each. */
export function reasonField(usual) {
  const made = field("reason", "Reason", 200);
  const presets = usual.map((words) => button("", words, () => (made.input.value = words)));
  return { ...made, node: [made.node, h(".row.presets", presets)] };
}

/** Keeps `node` showing the table's answer to the latest question. */
export function answerIn(node, show) {
  let latest;
  return async (question) => {
    const key = JSON.stringify(question);
    if (key === latest || table.stale) return;
    latest = key;
    fill(node, null, () => show(null));
    const reply = question && (await table.ask(question));
    if (key !== latest) return;
    if (reply && !reply.state) latest = undefined; // no answer, so ask again
    fill(node, [key, reply?.ok], () => show(reply));
  };
}
