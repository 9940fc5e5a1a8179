// Starts a dealer station's page. Whenever anything may have changed, the whole page is described
// afresh from what is known, so no part has to work out whether it is out of date.

import { Dialogs } from "./dialogs/stack.js";
import { Relay } from "./link/relay.js";
import { Table } from "./link/table.js";
import { useCatalogue } from "./logic/language.js";
import { render } from "./parts/html.js";
import { listenToKeyboard } from "./parts/keyboard.js";
import { Shell } from "./views/shell.js";

const catalogue = await fetch("/language/en.json");
useCatalogue(await catalogue.json());

const relay = new Relay();
const table = new Table(relay, redrawSoon);
const dialogs = new Dialogs(redrawSoon);
const shell = new Shell({ table, dialogs });
let redrawIsDue = false;

/** It waits for the running code to finish, so that several changes are drawn as one. */
function redrawSoon() {
  if (redrawIsDue) return;
  redrawIsDue = true;
  queueMicrotask(() => {
    redrawIsDue = false;
    redraw();
  });
}

function redraw() {
  shell.update();
  render(shell.render(), document.body);
  document.body.classList.toggle("stale", Boolean(table.stale));
  document.body.classList.toggle("busy", table.busy);
  const name = table.known.station?.table;
  if (name && name !== document.title) document.title = name;
}

// These run after a control's own handler, which therefore only has to change a value.
addEventListener("click", redrawSoon);
addEventListener("input", redrawSoon);
listenToKeyboard(
  (key) => (table.stale ? undefined : shell.buttonFor(key)),
  () => dialogs.shielded,
);
relay.start((news) => table.hear(news));
document.body.replaceChildren();
redraw();
