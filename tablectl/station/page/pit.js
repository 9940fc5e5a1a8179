// Every table's state, pace and faults.

import { $, die, fill, h } from "./dom.js";
import { Relay } from "./relay.js";

const MOST_FAULTS = 12;
const relay = new Relay(draw);

function troubles({ live, state = {}, status = {} }) {
  if (status.online === false) return [status.devices?.journal?.detail ?? "the controller is offline"];
  if (!live) return ["no word from the table"];
  const faults = Object.entries(status.devices ?? {}).filter(([, device]) => !device?.ok);
  return [
    ...faults.map(([name, device]) => `${name}: ${device?.detail}`),
    ...(state.waiting > 1 ? [`${state.waiting} throws wait for the crew`] : []),
    ...(state.dice_watch?.alarm ? [`check the dice: ${state.dice_watch.alarm}`] : []),
  ];
}

function tile(table) {
  const { name, live, state = {}, status = {} } = table;
  const down = status.online === false ? "OFFLINE" : !live && "STALE";
  const play = state.game === "barbudi" ? "Barbudi" : state.point ? `ON ${state.point}` : "OFF";
  const fault = !down && troubles(table).length > 0;
  return h(
    `li${down ? ".down" : fault ? ".fault" : ""}`,
    h("h2", fault && "▲ ", name),
    down ? h("b", down) : [h(state.point ? "b.on" : "b", play), h(".foot", h(".dice", state.last?.dice?.map(die)), h("small", `${status.pace ?? "–"}/h`))],
  );
}

/** As many columns as make the tiles largest with all of them on the screen. */
function arrange(count) {
  const { clientWidth, clientHeight } = $("tables");
  const unit = (columns) => Math.min(clientWidth / columns / 7.6, clientHeight / Math.ceil(count / columns) / 5.4, clientHeight / 14);
  const best = [...Array(count).keys()].map((n) => n + 1).reduce((a, b) => (unit(b) > unit(a) ? b : a), 1);
  $("tables").style.setProperty("--columns", best);
  $("tables").style.fontSize = `${unit(best)}px`;
}

function draw() {
  const { stale, known } = relay;
  document.body.classList.toggle("stale", Boolean(stale));
  fill($("why"), stale, () => stale);
  if (!known.pit) return;
  const tables = known.pit.tables.toSorted((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  const faults = tables.flatMap((table) => troubles(table).map((trouble) => [table.name, trouble]));
  const playing = tables.filter((table) => table.live && table.status?.online);
  const pace = playing.reduce((sum, table) => sum + (Number(table.status.pace) || 0), 0);
  const full = tables.length >= known.pit.most ? " (no more are shown)" : "";
  const summary = `${playing.length} of ${tables.length} tables live${full} · ${pace} rolls an hour`;
  $("simulation").hidden = !tables.some((table) => table.state?.simulated);
  fill($("summary"), summary, () => summary);
  fill($("tables"), tables, () => tables.map(tile));
  fill($("faults"), faults, () => [
    faults.slice(0, MOST_FAULTS).map(([name, trouble]) => h("li", h("b", `▲ ${name}`), " ", trouble)),
    faults.length > MOST_FAULTS && h("li", `and ${faults.length - MOST_FAULTS} more`),
  ]);
  arrange(tables.length);
}
