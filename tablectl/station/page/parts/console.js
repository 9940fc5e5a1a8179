// The stickman's keys. Each die has its own row, so a double tap is never taken for a double.

/** @import { Table } from "../link/table.js" */
/** @import { Command, State } from "../payloads.js" */

import { Keying } from "../logic/keying.js";
import { FACES } from "../logic/numbers.js";
import { NO_ROLL_REASONS } from "../logic/reasons.js";
import { button } from "./controls.js";
import { die } from "./dice.js";
import { html } from "./html.js";

/**
 * The id of the button that each key of a numeric keypad presses.
 * @type {Record<string, string>}
 */
const KEYS = {
  Enter: "confirm",
  Escape: "clear",
  Backspace: "clear",
  "+": "dice-out",
  0: "no-roll",
  ...Object.fromEntries(NO_ROLL_REASONS.map(({ key }) => [key, `no-roll-${key}`])),
};
/** @type {Record<string, string>} */
const KEYS_WHILE_CHOOSING = { ...KEYS, "/": "stop", "*": "go-on" };

export class StickConsole {
  #table;
  #keying = new Keying();

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** @param {State} state */
  update(state) {
    this.#keying.follow(state, Boolean(this.#table.stale), performance.now());
  }

  /** @param {string} key */
  buttonFor(key) {
    if (FACES.includes(Number(key))) {
      return this.#keying.firstDie ? `second-${key}` : `first-${key}`;
    }
    const keys = this.#table.state.phase === "choice" ? KEYS_WHILE_CHOOSING : KEYS;
    return keys[key];
  }

  /** @param {State} state */
  render(state) {
    return html`
      <section class="console">
        ${this.#confirmKey(state)}
        <div class="row choice" hidden=${state.phase !== "choice"}>${this.#choiceKeys()}</div>
        <p id="prompt" class="prompt">${this.#prompt(state)}</p>
        <div class="keys">${FACES.map((face) => this.#firstDieKey(face, state))}</div>
        <div class="keys">${FACES.map((face) => this.#secondDieKey(face))}</div>
        <div class="row">${this.#noRollKey(state)}${this.#diceOutKey()}${this.#clearKey()}</div>
        <div class="row reasons">${this.#reasonKeys(state)}</div>
      </section>
    `;
  }

  /** @param {Command | null} command */
  #send(command) {
    if (!command) return;
    this.#keying.clear();
    this.#table.send(command);
  }

  get #tooSoonToAnswer() {
    return this.#table.settling || this.#keying.throwIsNew(performance.now());
  }

  /** @param {State} state */
  #prompt({ phase, to_draw }) {
    if (phase === "choice") return "The players choose";
    if (this.#keying.firstDie) return `${this.#keying.firstDie} and … second die`;
    if (to_draw?.length) return `Key player ${to_draw[0]}'s draw`;
    return "Key a roll: a die in each row";
  }

  /** @param {State} state */
  #confirmKey({ proposal, phase }) {
    const sure = proposal?.status === "ok" ? proposal : null;
    return button(sure ? `✓ Confirm ${sure.dice?.join("-")}` : "Confirm", {
      id: "confirm",
      look: "go",
      hidden: phase === "choice",
      disabled: !sure,
      tooSoon: this.#tooSoonToAnswer,
      onPress: () => this.#send(sure && { cmd: "confirm", proposal: sure.seq }),
    });
  }

  #choiceKeys() {
    const choices = [
      { id: "stop", label: "Stop at half", agreed: false },
      { id: "go-on", label: "Both go on", agreed: true },
    ];
    return choices.map(({ id, label, agreed }) =>
      button(label, {
        id,
        look: "ask",
        tooSoon: this.#table.settling,
        onPress: () => this.#send({ cmd: "second_shot", agreed }),
      }),
    );
  }

  /**
   * @param {number} face
   * @param {State} state
   */
  #firstDieKey(face, state) {
    return button(die(face), {
      id: `first-${face}`,
      pressed: face === this.#keying.firstDie,
      disabled: state.phase === "choice",
      tooSoon: this.#table.settling,
      onPress: () => this.#send(this.#keying.pressFirst(face, state, performance.now())),
    });
  }

  /** @param {number} face */
  #secondDieKey(face) {
    return button(die(face), {
      id: `second-${face}`,
      disabled: !this.#keying.firstDie,
      onPress: () => this.#send(this.#keying.pressSecond(face)),
    });
  }

  /** @param {State} state */
  #noRollKey({ proposal }) {
    return button("✕ No roll", {
      id: "no-roll",
      look: "danger",
      tooSoon: this.#tooSoonToAnswer,
      onPress: () => this.#send({ cmd: "no_roll", proposal: proposal?.seq }),
    });
  }

  /** @param {State} state */
  #reasonKeys({ proposal }) {
    return NO_ROLL_REASONS.map(({ key, label, fields }) =>
      button(label, {
        id: `no-roll-${key}`,
        look: "danger quiet",
        tooSoon: this.#tooSoonToAnswer,
        onPress: () => this.#send({ cmd: "no_roll", proposal: proposal?.seq, ...fields }),
      }),
    );
  }

  #diceOutKey() {
    return button("Dice out", {
      id: "dice-out",
      hidden: Boolean(this.#keying.firstDie),
      tooSoon: this.#table.settling,
      onPress: () => this.#send({ cmd: "dice_out" }),
    });
  }

  #clearKey() {
    return button("Clear", {
      id: "clear",
      hidden: !this.#keying.firstDie,
      onPress: () => this.#keying.clear(),
    });
  }
}
