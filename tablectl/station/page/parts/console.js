// The stickman's keys. Each die has its own row, so a double tap is never taken for a double.

/** @import { Station } from "../dialogs/stack.js" */
/** @import { SecondAnswer } from "./second_answer.js" */
/** @import { Command, State } from "../payloads.js" */

import { DEADLINES } from "../logic/deadlines.js";
import { Keying } from "../logic/keying.js";
import { say } from "../logic/language.js";
import { DIE_NAMES, FACES } from "../logic/numbers.js";
import { NO_ROLL_REASONS } from "../logic/reasons.js";
import {
  openBlank,
  otherThrowerKey,
  whoseThrowToKey,
  whoThrewAndWins,
  whoWins,
} from "./barbudi_keys.js";
import { button } from "./controls.js";
import { die } from "./dice.js";
import { html } from "./html.js";
import { forTheNextThrow, secondAnswerBar } from "./second_answer.js";

/**
 * The id of the button that each key of a numeric keypad presses.
 * @type {Record<string, string>}
 */
const KEYS = {
  Enter: "confirm",
  Escape: "clear",
  Backspace: "clear",
  "+": "dice-out",
  "*": "new-throw",
  "-": "put-right",
  "/": "other-thrower",
  0: "no-roll",
  ...Object.fromEntries(NO_ROLL_REASONS.map(({ key }) => [key, `no-roll-${key}`])),
};
/** @type {Record<string, string>} */
const KEYS_WHILE_CHOOSING = { ...KEYS, "/": "stop", "*": "go-on" };

export class StickConsole {
  #station;
  #table;
  #keying = new Keying();
  /** @type {SecondAnswer | null} */
  #second = null;

  /** @param {Station} station */
  constructor(station) {
    this.#station = station;
    this.#table = station.table;
  }

  update() {
    const now = performance.now();
    this.#keying.follow(Boolean(this.#table.stale), now);
    if (this.#second && this.#isOver(this.#second, now)) this.#second = null;
  }

  /**
   * A question about an open blank stays while that is open, or the throw would be lost.
   * @param {SecondAnswer} second
   * @param {number} now
   */
  #isOver({ earlier, at }, now) {
    const isQuestion = earlier.is_open && !earlier.agrees;
    if (isQuestion) return this.#table.state.open_blank !== earlier.seq;
    return now - at > DEADLINES.secondAnswer;
  }

  /** @param {string} key */
  buttonFor(key) {
    if (FACES.includes(Number(key))) {
      if (!this.#keying.takesDigit(performance.now())) return undefined;
      return `${DIE_NAMES[this.#keying.faces.length]}-${key}`;
    }
    const keys = this.#table.state.phase === "choice" ? KEYS_WHILE_CHOOSING : KEYS;
    return keys[key];
  }

  /** @param {State} state */
  render(state) {
    const laterDice = DIE_NAMES.slice(1, this.#table.diceInARoll);
    return html`
      <section class="console">
        ${this.#confirmKey(state)}
        <div class="row choice" hidden=${state.phase !== "choice"}>${this.#choiceKeys()}</div>
        ${otherThrowerKey(this.#station, state, () => this.#keying.clear())}
        <p id="prompt" class="prompt">${this.#prompt(state)}</p>
        <div class="keys">${FACES.map((face) => this.#firstDieKey(face, state))}</div>
        ${laterDice.map((_, row) => this.#laterKeys(row + 1, state))}
        <div class="row">${this.#noRollKey(state)}${this.#diceOutKey()}${this.#clearKey()}</div>
        <div class="row reasons">${this.#reasonKeys(state)}</div>
        ${this.#second && this.#secondAnswerBar(this.#second, state)}
      </section>
    `;
  }

  /** @param {Command | null} command */
  async #send(command) {
    if (!command) return;
    this.#keying.clear();
    this.#second = null;
    const pressed = command.pressed ?? this.#table.clock;
    const reply = await this.#table.sendAtOnce({ ...command, pressed });
    if (!reply.answered) return;
    const at = performance.now();
    this.#second = { command, earlier: reply.answered, message: reply.message, at };
    if (command.cmd === "roll") this.#keying.pairWasAnsweredAlready(at);
  }

  /**
   * @param {SecondAnswer} second
   * @param {State} state
   */
  #secondAnswerBar(second, state) {
    return secondAnswerBar(this.#station, second, {
      asNewThrow: () => this.#send(forTheNextThrow(second, state, this.#table.seen)),
      dismiss: () => (this.#second = null),
    });
  }

  /** @param {State} state */
  #prompt(state) {
    const { phase, to_draw } = state;
    if (phase === "choice") return say("station.players_choose");
    const { faces } = this.#keying;
    if (faces.length === 1) return say("station.second_die", { first: faces[0] });
    if (faces.length > 1) return say("station.next_die", { faces });
    if (to_draw?.length) return say("station.key_draw", { player: to_draw[0] });
    return whoseThrowToKey(state) ?? say("station.key_a_roll");
  }

  /** @param {State} state */
  #confirmKey(state) {
    const { proposal, phase } = state;
    const sure = proposal?.status === "ok" ? proposal : null;
    const dice = sure?.dice;
    const label = dice ? say("station.confirm_dice", { dice }) : say("station.confirm");
    return button([label, whoThrewAndWins(dice, state)], {
      id: "confirm",
      look: "go",
      hidden: phase === "choice",
      disabled: !sure,
      onPress: () => this.#send(sure && { cmd: "confirm", proposal: sure.seq }),
    });
  }

  #choiceKeys() {
    const choices = [
      { id: "stop", label: say("station.stop_at_half"), agreed: false },
      { id: "go-on", label: say("station.both_go_on"), agreed: true },
    ];
    return choices.map(({ id, label, agreed }) =>
      button(label, {
        id,
        look: "ask",
        tooSoon: this.#table.busy,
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
      pressed: face === this.#keying.faces[0],
      disabled: state.phase === "choice",
      onPress: () => {
        const { clock, seen } = this.#table;
        this.#send(this.#keying.pressFirst(face, state, clock, performance.now(), seen));
      },
    });
  }

  /**
   * The row of keys for a die after the first.
   * @param {number} index
   * @param {State} state
   */
  #laterKeys(index, state) {
    const { faces } = this.#keying;
    const of = this.#table.diceInARoll;
    const keys = FACES.map((face) =>
      button([die(face), whoWins(faces[0], face, state)], {
        id: `${DIE_NAMES[index]}-${face}`,
        pressed: index + 1 < of ? face === faces[index] : undefined,
        disabled: faces.length < index,
        onPress: () => this.#send(this.#keying.pressLater({ face, index, of }, performance.now())),
      }),
    );
    return html`<div class="keys">${keys}</div>`;
  }

  /** @param {State} state */
  #noRollKey(state) {
    const proposal = state.proposal?.seq ?? openBlank(state)?.seq;
    return button(openBlank(state)?.label ?? say("station.no_roll"), {
      id: "no-roll",
      look: "danger",
      onPress: () => this.#send({ cmd: "no_roll", proposal }),
    });
  }

  /** @param {State} state */
  #reasonKeys(state) {
    const proposal = state.proposal?.seq ?? openBlank(state)?.seq;
    return NO_ROLL_REASONS.map(({ key, code, fields }) =>
      button(say(code), {
        id: `no-roll-${key}`,
        look: "danger quiet",
        onPress: () => this.#send({ cmd: "no_roll", proposal, ...fields }),
      }),
    );
  }

  #diceOutKey() {
    return button(say("station.dice_out"), {
      id: "dice-out",
      hidden: this.#keying.faces.length > 0,
      tooSoon: this.#table.busy,
      onPress: () => this.#send({ cmd: "dice_out" }),
    });
  }

  #clearKey() {
    return button(say("station.clear"), {
      id: "clear",
      hidden: this.#keying.faces.length === 0,
      onPress: () => this.#keying.clear(),
    });
  }
}
