// The tab that teaches the camera this table's dice. Nothing changes until its result is kept.

/** @import { SetUpView } from "../payloads.js" */
/** @import { CameraTab } from "./camera.js" */
/** @import { TabContext } from "./tab.js" */

import { say } from "../logic/language.js";
import { button } from "../parts/controls.js";
import { html } from "../parts/html.js";

export class TeachingTab {
  #context;
  #cameraTab;
  #action = "status";
  #attempt = 0;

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
    return { tab: "teaching", camera, action: this.#action, attempt: this.#attempt };
  }

  /** Coming back to this tab must not set a long lesson going again. */
  async leave() {
    this.#action = "status";
    return true;
  }

  /** @param {SetUpView} view */
  render({ teaching }) {
    if (!teaching) return null;
    /**
     * @param {string} action
     * @param {string} label
     */
    const key = (action, label) =>
      button(label, { id: action, disabled: teaching.running, onPress: () => this.#do(action) });
    const said = html`<span lang="en">${teaching.message}</span>`;
    return html`
      <div class="column">
        <p>${say("setup.teaching_help")}</p>
        <div class="row">
          ${key("learn", say("setup.learn"))} ${key("undo", say("setup.undo_lesson"))}
          ${key("forget", say("setup.forget_lessons"))}
        </div>
        <p id="taught" class="panel">${teaching.running ? say("setup.one_moment") : said}</p>
        ${teaching.can_keep && html`<p class="remark fault">${say("setup.not_kept_yet")}</p>`}
        ${button(say("setup.keep"), {
          id: "keep",
          look: "go",
          disabled: !teaching.can_keep,
          onPress: () => this.#keep(),
        })}
      </div>
    `;
  }

  /** @param {string} action */
  #do(action) {
    this.#action = action;
    this.#attempt += 1;
  }

  async #keep() {
    if (await this.#context.link.send("keep_teaching")) this.#do("status");
  }
}
