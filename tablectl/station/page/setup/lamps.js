// The lamps' tab. One LED is lit, and a touch on the area that it lit moves on to the next.

/** @import { LampsView, SetUpView, Zone } from "../payloads.js" */
/** @import { TabContext } from "./tab.js" */

import { LampWalk } from "../logic/lamp_walk.js";
import { say } from "../logic/language.js";
import { button, idle } from "../parts/controls.js";
import { feltOf } from "../parts/felt.js";
import { html } from "../parts/html.js";
import { openChain } from "./chain.js";
import { healthRemark } from "./tab.js";

// These hold bets that win on different rolls, which may well have LEDs of their own.
const ZONES_TO_CHOOSE_IN = ["box", "mixed"];
const FEW_LAMPS = 12;

export class LampsTab {
  #context;
  /** @type {LampWalk | null} */
  #walk = null;
  /** Whether a touch adds to the lit LED's lamps, where it would otherwise replace them. */
  #sharing = false;

  /** @param {TabContext} context */
  constructor(context) {
    this.#context = context;
  }

  get look() {
    return { tab: "lamps", lit: this.#walk?.lit || null };
  }

  /** @param {SetUpView} view */
  update({ lamps }) {
    if (!lamps || this.#walk) return;
    this.#walk = new LampWalk(lamps.leds, lamps.lit);
  }

  /** The table has the draft's walk. This page's copy only keeps up with quick fingers. */
  #fetchWalk() {
    this.#walk = null;
    this.#context.link.view = null;
  }

  /** @param {LampWalk} walk */
  async #draft(walk) {
    const isDrafted = await this.#context.link.sendInTurn("map", () => {
      const { hasChanged } = walk;
      walk.hasChanged = false;
      return hasChanged ? { runs: walk.runs } : null;
    });
    if (!isDrafted) this.#fetchWalk();
  }

  /** The draft's rules may have other bets than those in force. */
  get #layout() {
    return this.#context.link.view?.lamps?.layout ?? this.#context.table.layout;
  }

  /** @param {SetUpView} view */
  render({ lamps }) {
    const walk = this.#walk;
    if (!lamps || !walk) return null;
    const named = [lamps.driver?.toUpperCase(), lamps.host].filter(Boolean).join(" ");
    const chainKey = button(named || say("setup.choose_lamps"), {
      id: "chain",
      look: "value",
      onPress: () => openChain(this.#context, lamps, () => this.#fetchWalk()),
    });
    if (!lamps.driver || !walk.leds) return idle([say("setup.lamps_help"), chainKey]);
    return html`
      <div class="walk">
        ${this.#areas(lamps, walk)}
        <div class="column">${chainKey}${this.#keys(lamps, walk)}</div>
      </div>
    `;
  }

  /**
   * @param {LampsView} lamps
   * @param {LampWalk} walk
   */
  #keys(lamps, walk) {
    const { lit, leds } = walk;
    const shown = walk.lampsOf(lit).map((lamp) => this.#labelOf(lamp));
    const before = walk.lampsOf(lit - 1);
    return html`
      ${!lamps.health?.ok && healthRemark(lamps.health)}
      <div class="row led">
        ${button("◄", {
          id: "led-back",
          repeats: true,
          disabled: lit === 1,
          onPress: () => walk.move(-1),
        })}
        <b id="led">${say("setup.led", { led: lit, leds })}</b>
        ${button("►", {
          id: "led-next",
          repeats: true,
          disabled: lit === leds,
          onPress: () => walk.move(1),
        })}
      </div>
      <p id="assigned">${shown.join(" + ") || say("setup.touch_the_area")}</p>
      <div class="row">
        ${button(say("setup.as_the_last"), {
          repeats: true,
          id: "as-last",
          disabled: before.length === 0,
          onPress: () => this.#assign(walk, before),
        })}
        ${button(say("setup.nothing_lit"), {
          id: "nothing",
          repeats: true,
          onPress: () => this.#skip(walk),
        })}
      </div>
      <div class="row">
        ${button(say("setup.other_lamp"), {
          id: "other-lamp",
          onPress: () => this.#choose(walk, this.#offTheLayout(lamps)),
        })}
        ${button(say("setup.shared"), {
          id: "sharing",
          pressed: this.#sharing,
          onPress: () => (this.#sharing = !this.#sharing),
        })}
      </div>
    `;
  }

  /**
   * @param {LampsView} lamps
   * @param {LampWalk} walk
   */
  #areas(lamps, walk) {
    const { state } = this.#context.table;
    if (state.game !== "craps") return this.#lampKeys(walk, this.#offTheLayout(lamps));
    /** @param {Zone} zone */
    const draw = (zone) => {
      const isAssigned = zone.bets.some((bet) => walk.lampsOf(walk.lit).includes(bet));
      return html`
        <button
          type="button"
          id="zone-${zone.name}"
          class="zone"
          style=${{ gridArea: zone.name }}
          data-kind=${zone.kind}
          data-lit=${isAssigned ? "win" : ""}
          disabled=${zone.bets.length === 0}
          onClick=${() => this.#touch(walk, zone)}
        >
          <b>${zone.bets.length > 0 && zone.label}</b>
        </button>
      `;
    };
    return feltOf(this.#layout, draw);
  }

  /**
   * @param {LampWalk} walk
   * @param {Zone} zone
   */
  #touch(walk, { kind, number, bets }) {
    if (!ZONES_TO_CHOOSE_IN.includes(kind)) this.#assign(walk, bets);
    else this.#choose(walk, kind === "box" ? [`puck_${number}`, ...bets] : bets, bets);
  }

  /**
   * @param {LampWalk} walk
   * @param {readonly string[]} names
   * @param {readonly string[]} [whole] These are the lamps of a whole zone, if that is a choice.
   */
  #choose(walk, names, whole) {
    const onPress = () => this.#assign(walk, whole ?? []);
    this.#context.dialogs.open({
      title: say("setup.which_lamp", { led: walk.lit }),
      size: names.length <= FEW_LAMPS ? "medium" : undefined,
      body: () => this.#lampKeys(walk, names),
      actions: () => whole && button(say("setup.all_its_bets"), { id: "whole-zone", onPress }),
    });
  }

  /**
   * @param {LampWalk} walk
   * @param {readonly string[]} names
   */
  #lampKeys(walk, names) {
    const keys = names.map((name) =>
      button(this.#labelOf(name), {
        id: `lamp-${name}`,
        pressed: walk.lampsOf(walk.lit).includes(name),
        onPress: () => this.#assign(walk, [name]),
      }),
    );
    return html`<div class="lamp-keys">${keys}</div>`;
  }

  /**
   * @param {LampWalk} walk
   * @param {readonly string[]} names
   */
  #assign(walk, names) {
    walk.assign(this.#sharing ? [...walk.lampsOf(walk.lit), ...names] : names);
    if (!this.#sharing) walk.move(1);
    this.#draft(walk);
    this.#context.dialogs.closeAll();
  }

  /** @param {LampWalk} walk */
  #skip(walk) {
    walk.assign([]);
    walk.move(1);
    this.#draft(walk);
  }

  /** @param {LampsView} lamps */
  #offTheLayout({ names }) {
    const { bets } = this.#layout;
    return names.filter((name) => !Object.hasOwn(bets, name));
  }

  /** @param {string} lamp Any lamp but a bet's goes by its name in the manual. */
  #labelOf(lamp) {
    const { bets } = this.#layout;
    if (Object.hasOwn(bets, lamp)) return bets[lamp].label;
    return lamp[0].toUpperCase() + lamp.slice(1).replaceAll("_", " ");
  }
}
