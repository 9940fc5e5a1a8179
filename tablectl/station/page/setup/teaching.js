// The tab that teaches the camera this table's dice. What it learns goes into the draft.

/** @import { SetUpView } from "../payloads.js" */
/** @import { CameraTab } from "./camera.js" */
/** @import { TabContext } from "./tab.js" */
import { say } from "../logic/language.js";
import { worded } from "../logic/translation.js";
import { button } from "../parts/controls.js";
import { html } from "../parts/html.js";

export class TeachingTab {
  #context;
  #cameraTab;

  /**
   * @param {TabContext} context
   * @param {CameraTab} cameraTab
   */
  constructor(context, cameraTab) {
    this.#context = context;
    this.#cameraTab = cameraTab;
  }

  get look() {
    return { tab: "teaching", camera: this.#cameraTab.section };
  }

  /** @param {SetUpView} view */
  render({ teaching }) {
    if (!teaching) return null;
    /**
     * @param {string} action
     * @param {string} label
     * @param {boolean} isPossible
     */
    const key = (action, label, isPossible) =>
      button(label, {
        id: action,
        disabled: teaching.running || !isPossible,
        onPress: () => this.#context.link.send("teach", { camera: this.look.camera, action }),
      });
    const said = teaching.said.map(({ wording, text }) => worded(wording, text)).join(" ");
    return html`
      <div class="column">
        <p>${say("setup.teaching_help")}</p>
        <div class="row">
          ${key("learn", say("setup.learn"), true)}
          ${key("undo", say("setup.undo_lesson"), teaching.can_undo)}
          ${key("forget", say("setup.forget_lessons"), teaching.can_forget)}
        </div>
        <p id="taught" class="panel">${teaching.running ? say("setup.one_moment") : said}</p>
      </div>
    `;
  }
}
