// The set-up page, which a supervisor opens while nothing is at stake.

/** @import { Station } from "../dialogs/stack.js" */
/** @import { State } from "../payloads.js" */
/** @import { Tab } from "../setup/tab.js" */

import { commit } from "../dialogs/commit.js";
import { SetUpLink } from "../link/setup.js";
import { say } from "../logic/language.js";
import { button, idle, picker } from "../parts/controls.js";
import { html } from "../parts/html.js";
import { showRole } from "../parts/roles.js";
import { CameraTab } from "../setup/camera.js";
import { DiceTab } from "../setup/dice.js";
import { DoctorTab } from "../setup/doctor.js";
import { HouseTab } from "../setup/house.js";
import { LampsTab } from "../setup/lamps.js";
import { PinsTab } from "../setup/pins.js";
import { TeachingTab } from "../setup/teaching.js";
import { TrialsTab } from "../setup/trials.js";

const TAB_NAMES = {
  camera: "setup.camera",
  trials: "setup.trials",
  teach: "setup.teach",
  house: "setup.house",
  lamps: "setup.lamps",
  dice: "setup.dice",
  pins: "setup.pins",
  doctor: "setup.doctor",
};

export class SetUpPage {
  #station;
  #link;
  #tabs;
  #chosen = "camera";
  #wasOpen = false;

  /** @param {Station} station */
  constructor(station) {
    this.#station = station;
    this.#link = new SetUpLink(station.table);
    this.#tabs = this.#newTabs();
  }

  /** @returns {Record<string, Tab>} */
  #newTabs() {
    const context = { ...this.#station, link: this.#link };
    const camera = new CameraTab(context);
    return {
      camera,
      trials: new TrialsTab(context, camera),
      teach: new TeachingTab(context, camera),
      house: new HouseTab(context),
      lamps: new LampsTab(context),
      dice: new DiceTab(context),
      pins: new PinsTab(context),
      doctor: new DoctorTab(),
    };
  }

  /** @param {State} state */
  update(state) {
    const isOpen = Boolean(state.setting_up);
    if (this.#wasOpen && !isOpen) {
      this.#station.dialogs.closeAll();
      this.#link.view = null;
    }
    this.#wasOpen = isOpen;
    if (!isOpen) return;
    const tab = this.#tabs[this.#chosen];
    this.#link.follow(tab.look);
    if (this.#link.view) tab.update?.(this.#link.view);
  }

  /** @param {State} state */
  render(state) {
    if (!state.setting_up || this.#link.isAnothers) return this.#invitation(state);
    const { view, trouble } = this.#link;
    const tabs = Object.entries(TAB_NAMES).map(([value, code]) => ({ value, label: say(code) }));
    const shown = view && !trouble && this.#tabs[this.#chosen].render(view);
    return html`
      <div class="setup">
        <div class="row tabs">
          ${picker("tab", tabs, this.#chosen, (tab) => this.#show(tab))}
          ${button(say("setup.done"), { id: "done", look: "go", onPress: () => this.#finish() })}
        </div>
        <section id="tab" key=${this.#chosen}>
          ${shown || idle(trouble || say("setup.one_moment"))}
        </section>
      </div>
    `;
  }

  /** @param {State} state */
  #invitation({ setting_up: isOpen }) {
    const begin = button(isOpen ? say("setup.take_over") : say("setup.begin"), {
      id: "begin",
      look: "go",
      onPress: () => commit(this.#station, { cmd: "open_setup", key: this.#link.key }),
    });
    const words = isOpen ? say("setup.at_another_screen") : say("setup.invitation");
    return html`<div class="closed"><h2>${say("setup.title")}</h2><p>${words}</p>${begin}</div>`;
  }

  async #leaveTab() {
    return (await this.#tabs[this.#chosen].leave?.()) ?? true;
  }

  /** @param {string} tab */
  async #show(tab) {
    if (await this.#leaveTab()) this.#chosen = tab;
  }

  async #finish() {
    if (!(await this.#leaveTab()) || !(await this.#link.send("close"))) return;
    this.#tabs = this.#newTabs();
    this.#chosen = "camera";
    showRole("stick");
  }
}

/** Every other view gives way to this while the table is being set up. */
export class ClosedView {
  #isForCrew;

  /** @param {boolean} isForCrew */
  constructor(isForCrew) {
    this.#isForCrew = isForCrew;
  }

  render() {
    const way = button(say("setup.title"), { id: "to-setup", onPress: () => showRole("setup") });
    return html`
      <div class="closed">
        <h2 id="closed-for-setup">${say("setup.closed")}</h2>
        ${this.#isForCrew && [html`<p>${say("setup.table_is_closed")}</p>`, way]}
      </div>
    `;
  }
}
