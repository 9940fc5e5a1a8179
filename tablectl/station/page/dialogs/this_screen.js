// This screen's own settings: its language, the spoken call, and signing out.

/** @import { Station } from "./stack.js" */

import { LANGUAGES, prefer, preference } from "../link/preferences.js";
import { say } from "../logic/language.js";
import { button, picker } from "../parts/controls.js";
import { html } from "../parts/html.js";
import { signOutKey } from "../parts/sign_out.js";
import { localVoice, speak } from "../parts/voice.js";

/** @param {Station} station */
export function openScreenSettings({ table, dialogs }) {
  const languages = Object.entries(LANGUAGES).map(([value, label]) => ({ value, label }));
  dialogs.closeAll();
  dialogs.open({
    title: say("station.this_screen"),
    size: "medium",
    needsNoTable: true,
    body: () => html`
      <div class="column">
        ${picker("language", languages, document.documentElement.lang, changeLanguage)}
        <p id="translator">${say("about.translator")}</p>
        ${speechKey()}
        <p id="no-voice" hidden=${Boolean(localVoice())}>${say("station.no_voice")}</p>
        ${signOutKey(table.known)}
      </div>
    `,
  });
}

/**
 * What the table has sent was translated as it came, so the page starts afresh.
 * @param {string} language
 */
function changeLanguage(language) {
  prefer("lang", language);
  location.reload();
}

function speechKey() {
  const speaking = preference("speak") === "1";
  const onPress = () => {
    prefer("speak", speaking ? "0" : "1");
    if (!speaking) speak(say("station.speak"));
  };
  return button(say("station.speak"), { id: "speak", pressed: speaking, onPress });
}
