// The doctor's tab.

/** @import { SetUpView } from "../payloads.js" */

import { say } from "../logic/language.js";
import { button } from "../parts/controls.js";
import { classes, html } from "../parts/html.js";

/** @type {Record<string, string>} */
const MARKS = { ok: "✓", note: "•", FAIL: "▲" };

export class DoctorTab {
  look = { tab: "doctor", attempt: 0 };

  /** @param {SetUpView} view */
  render({ doctor }) {
    if (!doctor) return null;
    const failures = doctor.lines.filter((line) => line.result === "FAIL").length;
    const verdict = failures ? say("setup.to_mend", { count: failures }) : say("setup.all_well");
    const rows = doctor.lines.map(
      ({ part, result, detail }) => html`
        <li class=${classes({ fault: result === "FAIL" })}>
          <b>${MARKS[result]} ${part}</b><span lang="en">${detail}</span>
        </li>
      `,
    );
    return html`
      <div class="column">
        <ul id="findings" class="panel">${rows}</ul>
        <div class="row">
          <b id="verdict">${doctor.running ? say("setup.checking") : verdict}</b>
          ${button(say("setup.check_again"), {
            id: "again",
            disabled: doctor.running,
            onPress: () => (this.look.attempt += 1),
          })}
        </div>
      </div>
    `;
  }
}
