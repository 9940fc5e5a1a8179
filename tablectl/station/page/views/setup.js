// The set-up page, which a supervisor opens while no bet is up.

/** @import { Station } from "../dialogs/stack.js" */
/** @import { State } from "../payloads.js" */
/** @import { Tab } from "../setup/tab.js" */

import { commit } from "../dialogs/commit.js";
import { SetUpLink } from "../link/setup.js";
import { remember, remembered } from "../link/tab_memory.js";
import { say } from "../logic/language.js";
import { button, idle, picker } from "../parts/controls.js";
import { html } from "../parts/html.js";
import { showRole } from "../parts/roles.js";
import { CameraTab } from "../setup/camera.js";
import { DiceTab } from "../setup/dice.js";
import { DoctorTab } from "../setup/doctor.js";
import { changeList, openDone } from "../setup/done.js";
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
  /** @type {string} */
  #chosen = remembered("setup_tab") ?? "camera";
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
      this.#link.forget();
      this.#show("camera");
    }
    this.#wasOpen = isOpen;
    // The table has the draft, so nothing that a tab remembers may outlive this page's turn.
    if (!isOpen || this.#link.isAnothers) this.#tabs = this.#newTabs();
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
          ${button(say("setup.done"), { id: "done", look: "go", onPress: () => this.#openDone() })}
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
    const { changes } = this.#link;
    const drafted = changes.length > 0 && [
      html`<p>${say("setup.drafted_so_far")}</p>`,
      changeList(changes),
    ];
    return html`
      <div class="closed"><h2>${say("setup.title")}</h2><p>${words}</p>${drafted}${begin}</div>
    `;
  }

  /** @param {string} tab */
  #show(tab) {
    this.#chosen = tab;
    remember("setup_tab", tab);
  }

  #openDone() {
    openDone({ ...this.#station, link: this.#link });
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
