// Starts the sign-in page. It is served at the address of the view that was asked for.

import { loadLanguage } from "./link/preferences.js";
import { say } from "./logic/language.js";
import { html, render } from "./parts/html.js";
import { TextField } from "./parts/letter_keys.js";
import { ignoreDoubleTaps } from "./parts/taps.js";

await loadLanguage();

const password = new TextField({
  id: "password",
  label: say("station.password"),
  longest: 200,
  secret: true,
});
// The server says what was wrong with the last try after the address's #.
const TROUBLES = { wrong: say("station.wrong_password"), locked: say("station.locked") };

function redraw() {
  const action = location.pathname.replace(/\.html$/, "") + location.search;
  const troubles = Object.entries(TROUBLES).map(
    ([id, words]) =>
      html`<p id=${id} role="alert" hidden=${location.hash !== `#${id}`}>${words}</p>`,
  );
  const form = html`
    <form id="sign-in" method="post" action=${action}>
      <h1>${say("station.sign_in")}</h1>
      ${password.render()}${troubles}
      <button id="enter" class="go">${say("station.sign_in")}</button>
    </form>
  `;
  render(form, document.body);
}

ignoreDoubleTaps();
addEventListener("click", redraw);
addEventListener("input", redraw);
document.title = say("station.sign_in_title");
redraw();
document.getElementById("password")?.focus();
