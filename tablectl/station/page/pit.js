// Starts the pit's page.

import { keepAwake } from "./link/awake.js";
import { loadLanguage } from "./link/preferences.js";
import { Relay } from "./link/relay.js";
import { say } from "./logic/language.js";
import { bestGrid } from "./logic/pit.js";
import { render } from "./parts/html.js";
import { pitView } from "./views/pit.js";

await loadLanguage();
document.title = say("station.pit");

const relay = new Relay();

function redraw() {
  render(pitView(relay.known, relay.stale), document.body);
  document.body.classList.toggle("stale", Boolean(relay.stale));
  arrangeTiles();
}

/** The room for the tiles is known only once the list of faults below them has been drawn. */
function arrangeTiles() {
  const tiles = /** @type {HTMLElement} */ (document.getElementById("tables"));
  const grid = bestGrid(tiles.childElementCount, tiles.clientWidth, tiles.clientHeight);
  tiles.style.setProperty("--columns", String(grid.columns));
  tiles.style.fontSize = `${grid.fontSize}px`;
}

keepAwake();
relay.start(redraw);
document.body.replaceChildren();
redraw();
