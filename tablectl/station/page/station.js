// The shell: which view is up, the health of the table, and whether any of it is live.

import { barbudiView } from "./barbudi.js";
import { baseView } from "./base.js";
import { boxView } from "./box.js";
import { drawDemo } from "./demo.js";
import { closeDialogs, topDialog } from "./dialog.js";
import { $, button, fill, h } from "./dom.js";
import { playersView } from "./players.js";
import { stickView } from "./stick.js";
import { table } from "./table.js";

const VIEWS = { stick: "Stick", base: "Base", box: "Box", players: "Players" };
const MAKERS = {
  craps: { stick: stickView, base: baseView, box: boxView, players: playersView },
  barbudi: { stick: barbudiView, base: barbudiView, box: boxView, players: () => barbudiView(false) },
};
const made = new Map();
let view = null;
let tabbing = false; // else Enter confirms, whichever button was last touched

function chosen() {
  const asked = location.pathname.slice(1);
  return table.known.station?.read_only ? "players" : asked in VIEWS ? asked : "stick";
}

function go(name) {
  history.replaceState(null, "", name);
  draw();
}

function draw() {
  const { station, status, demo } = table.known;
  const { stale, state, notice } = table;
  const name = chosen();
  const watching = name === "players";
  document.body.classList.toggle("stale", Boolean(stale));
  document.body.classList.toggle("busy", table.busy);
  $("stage").disabled = Boolean(stale);
  fill($("why"), stale, () => stale);
  fill($("notice"), notice, () => notice);
  $("notice").hidden = !notice;
  fill($("title"), station, () => station && (document.title = station.table));
  $("views").hidden = watching && !demo;
  fill($("views"), name, () => Object.entries(VIEWS).map(([to, words]) => button(`${to === name ? ".chosen" : ""}#to-${to}`, words, () => go(to))));
  drawHealth(stale || watching ? null : status?.devices);
  if (demo) drawDemo($("demo"), demo);
  if (!state || !table.layout) return;
  $("simulation").hidden = !state.simulated;

  const maker = MAKERS[state.game][name];
  if (!made.has(maker)) made.set(maker, maker());
  if (view !== made.get(maker)) {
    view = made.get(maker);
    closeDialogs();
    $("view").replaceChildren(view.node);
  }
  view.draw(state);
  topDialog()?.draw?.(state);
}

function drawHealth(devices) {
  const faults = Object.entries(devices ?? {}).filter(([, device]) => !device.ok);
  const words = faults.map(([name, { detail }]) => `${name}: ${detail}`).join(" · ");
  const text = words ? `▲ ${words}` : !devices ? "" : table.state.accept === "shadow" ? "Shadow: key every roll" : "✓ Live";
  $("health").className = words ? "fault" : "";
  fill($("health"), text, () => h("span", text));
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || table.stale) return;
  const typing = event.target.matches("input") && event.key !== "Escape";
  const tabbedTo = event.key === "Enter" && tabbing && event.target.matches("button");
  tabbing = event.key === "Tab" || (tabbing && ["Enter", " ", "Shift"].includes(event.key));
  const target = !typing && !tabbedTo && (topDialog() ?? view)?.key?.(event.key);
  if (!target) return;
  event.preventDefault();
  if (!event.repeat && $("shield").hidden) target.click();
});
addEventListener("pointerdown", () => (tabbing = false));

table.onChange = draw;
