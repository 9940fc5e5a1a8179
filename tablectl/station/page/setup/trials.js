// The tab for trial throws, which are scored, but recorded nowhere.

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
    return { tab: "camera", camera, pictured: this.#latest.number };
  }

  /** @param {SetUpView} view */
  update({ camera }) {
    const last = camera?.trials.at(-1);
    if (last?.jpeg) this.#latest = { number: last.number, jpeg: last.jpeg };
  }

  /**
   * @param {"right" | "wrong" | "missed" | "again"} verdict
   * @param {number} [number]
   */
  #mark(verdict, number = 0) {
    this.#context.link.sendInTurn("mark", () => ({ camera: this.look.camera, verdict, number }));
  }

  /** @param {SetUpView} view */
  render({ camera }) {
    if (!camera) return null;
    const { number, jpeg } = this.#latest;
    const last = camera.trials.at(-1);
    const isToBeMarked = last?.number === number && !last.doubt && last.is_right === null;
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
            ${button(say("setup.it_missed"), { id: "missed", onPress: () => this.#mark("missed") })}
            ${button(say("setup.start_again"), { id: "again", onPress: () => this.#mark("again") })}
          </div>
        </div>
      </div>
    `;
  }

  /** @param {CameraView} camera */
  #score({ trials, missed, throws_from: chosen }) {
    const score = scoreOf(trials, missed);
    const side = sideSeen(trials);
    const hint = side && side !== chosen && say("setup.side_seen", { side: say(SIDES[side]) });
    return html`
      <p id="score">${say("setup.score", score)}</p>
      ${score.wrong > 0 && html`<p class="remark fault">${say("setup.some_wrong")}</p>`}
      ${hint && html`<p class="remark">${hint}</p>`}
    `;
  }

  /** @param {CameraView["trials"][number]} trial */
  #row({ number, dice, doubt, is_right: isRight }) {
    /**
     * @param {string} label
     * @param {boolean} right
     */
    const mark = (label, right) =>
      button(label, {
        id: `${right ? "right" : "wrong"}-${number}`,
        pressed: isRight === right,
        onPress: () => this.#mark(right ? "right" : "wrong", number),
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
