// Starts a dealer station's page. Whenever anything may have changed, the whole page is described
// afresh from what is known, so no part has to work out whether it is out of date.

import { Dialogs } from "./dialogs/stack.js";
import { keepAwake } from "./link/awake.js";
import { followHouseLanguage, loadLanguage, preference } from "./link/preferences.js";
import { Relay } from "./link/relay.js";
import { Table } from "./link/table.js";
import { Announcer } from "./logic/announcer.js";
import { loadFonts } from "./parts/fonts.js";
import { render } from "./parts/html.js";
import { listenToKeyboard } from "./parts/keyboard.js";
import { ignoreDoubleTaps } from "./parts/taps.js";
import { localVoice, speak } from "./parts/voice.js";
import { Shell } from "./views/shell.js";

await Promise.all([loadLanguage(), loadFonts()]);
// A browser loads its voices only once it has been asked for them.
if (preference("speak") === "1") localVoice();

const relay = new Relay();
const table = new Table(relay, redrawSoon);
const dialogs = new Dialogs(table, redrawSoon);
const shell = new Shell({ table, dialogs, redraw: redrawSoon });
const announcer = new Announcer();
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
  if (table.ready) followHouseLanguage(table.state.language ?? "");
  shell.update();
  render(shell.render(), document.body);
  document.body.classList.toggle("stale", Boolean(table.stale));
  document.body.classList.toggle("busy", table.busy);
  const name = table.known.station?.table;
  if (name && name !== document.title) document.title = name;
  const call = announcer.follow(table.stale ? null : table.state);
  if (call && preference("speak") === "1") speak(call);
}

// These run after a control's own handler, which therefore only has to change a value.
addEventListener("click", redrawSoon);
addEventListener("input", redrawSoon);
const answeredAt = () => table.answeredAt;
ignoreDoubleTaps(answeredAt);
listenToKeyboard((key) => shell.buttonFor(key), answeredAt);
keepAwake();
relay.start((news) => table.hear(news));
document.body.replaceChildren();
redraw();
