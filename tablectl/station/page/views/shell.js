// What surrounds every view: the header, the dialogs, and the warnings that cover the page.

/** @import { Station } from "../dialogs/stack.js" */
/** @import { Html } from "../parts/html.js" */
/** @import { Role } from "../parts/roles.js" */
/** @import { State } from "../payloads.js" */

import { openScreenSettings } from "../dialogs/this_screen.js";
import { say } from "../logic/language.js";
import { forPlayers } from "../logic/privacy.js";
import { button } from "../parts/controls.js";
import { demoBar } from "../parts/demo_bar.js";
import { healthLine } from "../parts/health.js";
import { classes, html } from "../parts/html.js";
import { shownRole, showRole, wasChosenHere } from "../parts/roles.js";
import { staleBanner } from "../parts/stale_banner.js";
import { BarbudiDealerView } from "./barbudi.js";
import { BarbudiPlayersView } from "./barbudi_players.js";
import { BaseView } from "./base.js";
import { BoxView } from "./box.js";
import { OverlayView } from "./overlay.js";
import { PlainDealerView, PlainPlayersView } from "./plain.js";
import { PlayersView } from "./players.js";
import { ClosedView, SetUpPage } from "./setup.js";
import { StickView } from "./stick.js";

/**
 * At each redraw, a view first follows the table in `update`, and then describes itself in
 * `render`, which changes nothing. `buttonFor` gives the id of the button that a key presses.
 * @typedef {{
 *   update?(state: State): void,
 *   render(state: State): Html,
 *   buttonFor?(key: string): string | undefined,
 * }} View
 */

const IS_OVERLAY = new URLSearchParams(location.search).has("overlay");

/** @type {{role: Role, code: string}[]} */
const ROLES = [
  { role: "stick", code: "station.stick" },
  { role: "base", code: "station.base" },
  { role: "box", code: "station.box" },
  { role: "players", code: "station.players" },
];

/**
 * They are made once, so that each keeps its choices while another is shown.
 * @param {Station} station
 * @returns {Record<string, Record<Role, View>>}
 */
function makeViews(station) {
  const box = new BoxView(station);
  const setup = new SetUpPage(station);
  const dealer = new BarbudiDealerView(station);
  const plain = new PlainDealerView(station);
  return {
    plain: { stick: plain, base: plain, box, players: new PlainPlayersView(station), setup },
    craps: {
      stick: new StickView(station),
      base: new BaseView(station),
      box,
      players: new PlayersView(station),
      setup,
    },
    barbudi: { stick: dealer, base: dealer, box, players: new BarbudiPlayersView(station), setup },
  };
}

export class Shell {
  #station;
  #table;
  #dialogs;
  #views;
  #overlay;
  #closedForCrew = new ClosedView(true);
  #closedForPlayers = new ClosedView(false);
  /** @type {View | null} */
  #view = null;

  /** @param {Station} station */
  constructor(station) {
    this.#station = station;
    this.#table = station.table;
    this.#dialogs = station.dialogs;
    this.#views = makeViews(station);
    this.#overlay = IS_OVERLAY ? new OverlayView(station) : null;
  }

  update() {
    if (!this.#table.ready) return;
    const { state } = this.#table;
    const view = this.#viewFor(state);
    if (view !== this.#view) this.#dialogs.closeAll();
    this.#view = view;
    view.update?.(state);
    this.#dialogs.top?.update?.(state);
  }

  /**
   * @param {State} state
   * @returns {View}
   */
  #viewFor(state) {
    const role = this.#role;
    const views = this.#views[state.game] ?? this.#views.plain;
    if (role === "players" && this.#overlay) return this.#overlay;
    if (!state.setting_up || role === "setup") return views[role];
    return role === "players" ? this.#closedForPlayers : this.#closedForCrew;
  }

  /**
   * The id of the button that a keyboard key presses.
   * @param {string} key
   */
  buttonFor(key) {
    return this.#dialogs.top ? this.#dialogs.buttonFor(key) : this.#view?.buttonFor?.(key);
  }

  render() {
    const { state, stale } = this.#table;
    const watching = this.#role === "players";
    const notice = watching ? "" : this.#table.notice;
    // The key gives each view elements of its own, so that none inherits another's focus.
    return html`
      ${this.#header()}
      <fieldset id="stage" disabled=${Boolean(stale)}>
        <main
          id="view"
          key=${this.#view}
          inert=${Boolean(this.#dialogs.top)}
          data-seq=${this.#view && state.seq}
        >
          ${this.#view?.render(watching ? forPlayers(state) : state)}
        </main>
      </fieldset>
      <fieldset id="dialogs" disabled=${Boolean(stale) && !this.#dialogs.top?.needsNoTable}>
        ${this.#dialogs.render()}
      </fieldset>
      ${demoBar(this.#table)}
      <p id="notice" role="alert" hidden=${!notice}>${notice}</p>
      ${staleBanner(stale)}
    `;
  }

  get #role() {
    return this.#table.known.station?.read_only ? "players" : shownRole();
  }

  #header() {
    const { station, state, demo } = this.#table.known;
    const watching = this.#role === "players";
    const hasTabs = !watching || demo || (wasChosenHere() && !station?.read_only);
    const links = ROLES.map(({ role, code }) =>
      button(say(code), {
        id: `to-${role}`,
        look: classes({ chosen: role === this.#role }),
        onPress: () => showRole(role),
      }),
    );
    const settings = button(document.documentElement.lang, {
      id: "this-screen",
      onPress: () => openScreenSettings(this.#station),
    });
    return html`
      <header>
        <h1 id="title">${station?.table}</h1>
        <nav id="views" aria-label=${say("station.views")} hidden=${!hasTabs}>
          ${links}${settings}
        </nav>
        ${healthLine(this.#table, watching)}
        <p id="simulation" class="tag" hidden=${!state?.simulated}>${say("station.simulation")}</p>
      </header>
    `;
  }
}
