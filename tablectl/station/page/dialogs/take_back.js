// Voiding, correcting and amending a roll. The table first says who would owe what.

/** @import { Table } from "../link/table.js" */
/** @import { Html } from "../parts/html.js" */
/** @import { Command, Difference, ListedRoll, Reply, State } from "../payloads.js" */
/** @import { Station } from "./stack.js" */

import { differenceLines } from "../logic/amendments.js";
import { Question } from "../logic/question.js";
import { USUAL_REASONS } from "../logic/reasons.js";
import { workLists } from "../logic/work.js";
import { button, idle } from "../parts/controls.js";
import { keepFitted } from "../parts/fit.js";
import { html } from "../parts/html.js";
import { showLists } from "../parts/work.js";
import { commit } from "./commit.js";
import { ReasonField } from "./fields.js";
import { RightDice } from "./right_dice.js";

/** @param {Station} station */
export function openVoid(station) {
  const { state } = station.table;
  openTakeBack(station, {
    title: `Void ${standingRoll(state)}`,
    action: "Void it",
    reason: new ReasonField(USUAL_REASONS.void),
    /** @returns {Command} */
    command: () => ({ cmd: "void", roll: state.standing }),
  });
}

/**
 * @param {Station} station
 * @param {number[]} [dice] These are chosen to begin with.
 */
export function openCorrection(station, dice = []) {
  const { state } = station.table;
  const right = new RightDice(state, dice);
  openTakeBack(station, {
    title: `Correct ${standingRoll(state)}`,
    action: "Correct it",
    reason: new ReasonField(USUAL_REASONS.correct),
    aboveReason: () => right.dicePickers(),
    abovePreview: () => right.throwerPicker(),
    /** @returns {Command | null} */
    command: () =>
      right.dice && {
        cmd: "correct",
        roll: state.standing,
        dice: right.dice,
        thrower: right.thrower,
      },
  });
}

/**
 * @param {Station} station
 * @param {ListedRoll} roll
 */
export function openAmendment(station, { seq, dice }) {
  const right = new RightDice(station.table.state, []);
  const strikeOut = () =>
    button("It was no roll", {
      id: "strike-out",
      pressed: right.struckOut,
      onPress: () => right.strikeOut(),
    });
  openTakeBack(station, {
    title: `Amend ${dice?.join("-")}, roll ${seq}`,
    action: "Amend it",
    reason: new ReasonField(USUAL_REASONS.amend),
    aboveReason: () => right.dicePickers(),
    abovePreview: () => [strikeOut(), right.throwerPicker()],
    /** @returns {Command | null} */
    command() {
      if (right.struckOut) return { cmd: "amend", roll: seq, no_roll: true };
      return right.dice && { cmd: "amend", roll: seq, dice: right.dice, thrower: right.thrower };
    },
  });
}

/** @param {State} state */
function standingRoll({ recent, standing }) {
  return `${recent.at(-1)?.dice.join("-")}, roll ${standing}`;
}

/**
 * @param {Station} station
 * @param {object} takeBack
 * @param {string} takeBack.title
 * @param {string} takeBack.action The label of its button.
 * @param {ReasonField} takeBack.reason
 * @param {() => Html} [takeBack.aboveReason]
 * @param {() => Html} [takeBack.abovePreview]
 * @param {() => Command | null} takeBack.command It gives null until the dice are chosen.
 */
function openTakeBack(station, { title, action, reason, aboveReason, abovePreview, command }) {
  const preview = new Question(station.table);
  station.dialogs.open({
    title,
    update(state) {
      const chosen = command();
      preview.ask(chosen && { ...chosen, preview: true, seen: state.seq });
    },
    body: () => html`
      <div class="column">${aboveReason?.()}${reason.render()}</div>
      <div class="column">
        ${abovePreview?.()}
        <div id="preview" class="work preview fit" ref=${keepFitted}>
          ${consequences(station.table, preview.reply)}
        </div>
      </div>
    `,
    actions() {
      const chosen = command();
      // It answers the table that was previewed, so that nothing unseen can be committed.
      const seen = preview.reply?.ok ? preview.reply.state.seq : null;
      return button(action, {
        id: "commit",
        look: "danger",
        disabled: seen === null || !reason.fields.reason,
        onPress: () => chosen && commit(station, { ...chosen, ...reason.fields, seen }),
      });
    },
  });
}

/**
 * @param {Table} table
 * @param {Reply | null} reply
 */
function consequences(table, reply) {
  if (!reply?.preview) return idle(reply?.message ?? "Choose the dice as they lay");
  const state = /** @type {State} */ (reply.preview.state);
  const lists = workLists(state, table.layout);
  const differences = /** @type {Difference[]} */ (state.last?.differences ?? []);
  return html`
    <p class="then">Afterwards: ${whatComesNext(state)}</p>
    ${differenceLines(differences, table.layout).map((line) => html`<p class="then">${line}</p>`)}
    ${lists.length > 0 ? showLists(table, lists) : idle("No money moves")}
  `;
}

/** @param {State} state */
function whatComesNext({ game, point, phase, thrower }) {
  if (game === "craps") return point ? `Puck ON ${point}` : "Puck OFF";
  return phase === "choice" ? "Stop or go on" : `Player ${thrower} throws`;
}
