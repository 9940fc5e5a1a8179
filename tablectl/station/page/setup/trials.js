// The tab for trial throws, which are scored here and recorded nowhere.

/** @import { CameraView, SetUpView } from "../payloads.js" */
/** @import { CameraTab } from "./camera.js" */
/** @import { TabContext } from "./tab.js" */

import { say } from "../logic/language.js";
import { worded } from "../logic/translation.js";
import { scoreOf, sideSeen } from "../logic/trials.js";
import { button, idle } from "../parts/controls.js";
import { die, photograph } from "../parts/dice.js";
import { html } from "../parts/html.js";
import { SIDES } from "./camera.js";
import { livePicture } from "./picture.js";
import { healthRemark } from "./tab.js";

export class TrialsTab {
  #context;
  #cameraTab;
  #attempt = 0;
  #missed = 0;
  /** @type {Map<number, boolean>} */
  #marks = new Map();
  #latest = { number: 0, jpeg: "" };

  /**
   * @param {TabContext} context
   * @param {CameraTab} cameraTab
   */
  constructor(context, cameraTab) {
    this.#context = context;
    this.#cameraTab = cameraTab;
  }

  get look() {
    const camera = this.#cameraTab.section;
    return { tab: "camera", camera, attempt: this.#attempt, pictured: this.#latest.number };
  }

  /** @param {SetUpView} view */
  update({ camera }) {
    const last = camera?.trials.at(-1);
    // The table counts from 1 again whenever the camera's settings have changed.
    if ((last?.number ?? 0) < this.#latest.number) this.#forget();
    if (last?.jpeg) this.#latest = { number: last.number, jpeg: last.jpeg };
  }

  #forget() {
    this.#marks.clear();
    this.#missed = 0;
    this.#latest = { number: 0, jpeg: "" };
  }

  /** @param {SetUpView} view */
  render({ camera }) {
    if (!camera) return null;
    const { number, jpeg } = this.#latest;
    const last = camera.trials.at(-1);
    const isToBeMarked = last?.number === number && !last.doubt && !this.#marks.has(number);
    const picture = isToBeMarked
      ? html`<div class="picture still">${photograph(jpeg, say("setup.trial_picture"))}</div>`
      : livePicture(this.#context.table, camera);
    return html`
      <div class="beside-picture">
        ${picture}
        <div class="column">
          ${!camera.health?.ok && healthRemark(camera.health)} ${this.#score(camera)}
          <ol id="trials">
            ${camera.trials.length === 0 && idle(say("setup.trials_help"))}
            ${camera.trials.map((trial) => this.#row(trial)).reverse()}
          </ol>
          <div class="row">
            ${button(say("setup.it_missed"), { id: "missed", onPress: () => (this.#missed += 1) })}
            ${button(say("setup.start_again"), { id: "again", onPress: () => this.#again() })}
          </div>
        </div>
      </div>
    `;
  }

  #again() {
    this.#attempt += 1;
    this.#forget();
  }

  /** @param {CameraView} camera */
  #score({ trials, throws_from: chosen }) {
    const score = scoreOf(trials, this.#marks, this.#missed);
    const side = sideSeen(trials);
    const hint = side && side !== chosen && say("setup.side_seen", { side: say(SIDES[side]) });
    return html`
      <p id="score">${say("setup.score", score)}</p>
      ${score.wrong > 0 && html`<p class="remark fault">${say("setup.some_wrong")}</p>`}
      ${hint && html`<p class="remark">${hint}</p>`}
    `;
  }

  /** @param {CameraView["trials"][number]} trial */
  #row({ number, dice, doubt }) {
    /**
     * @param {string} label
     * @param {boolean} right
     */
    const mark = (label, right) =>
      button(label, {
        id: `${right ? "right" : "wrong"}-${number}`,
        pressed: this.#marks.get(number) === right,
        onPress: () => this.#marks.set(number, right),
      });
    return html`
      <li key=${number} id="trial-${number}">
        <div class="dice">${doubt ? die(null) : dice.map(die)}</div>
        ${
          doubt
            ? html`<small>${worded(doubt.wording, doubt.detail)}</small>`
            : [mark(say("setup.is_right"), true), mark(say("setup.is_wrong"), false)]
        }
      </li>
    `;
  }
}
