// Voiding and correcting a roll. The table says who would owe what before anything is committed.

/** @import { Table } from "../link/table.js" */
/** @import { Html } from "../parts/html.js" */
/** @import { Command, Reply, State } from "../payloads.js" */
/** @import { Station } from "./stack.js" */

import { FACES } from "../logic/numbers.js";
import { Question } from "../logic/question.js";
import { USUAL_REASONS } from "../logic/reasons.js";
import { workLists } from "../logic/work.js";
import { button, idle, picker, playerOptions } from "../parts/controls.js";
import { die } from "../parts/dice.js";
import { keepFitted } from "../parts/fit.js";
import { html } from "../parts/html.js";
import { showLists } from "../parts/work.js";
import { commit } from "./commit.js";
import { ReasonField } from "./fields.js";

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

/** @param {Station} station */
export function openCorrection(station) {
  const { state } = station.table;
  /** @type {{first: number | null, second: number | null, thrower: number | null}} */
  const right = { first: null, second: null, thrower: null };
  const faces = () => FACES.map((face) => ({ value: face, label: die(face) }));
  const players = playerOptions(state.players);
  const throwerPicker = () => html`
    <h3>Thrown by, if that was wrong</h3>
    ${picker("player", players, right.thrower, (player) => (right.thrower = player))}
  `;
  openTakeBack(station, {
    title: `Correct ${standingRoll(state)}`,
    action: "Correct it",
    reason: new ReasonField(USUAL_REASONS.correct),
    aboveReason: () => [
      picker("right-first", faces(), right.first, (face) => (right.first = face)),
      picker("right-second", faces(), right.second, (face) => (right.second = face)),
    ],
    abovePreview: () => state.game === "barbudi" && throwerPicker(),
    /** @returns {Command | null} */
    command() {
      const { first, second, thrower } = right;
      if (!first || !second) return null;
      return { cmd: "correct", roll: state.standing, dice: [first, second], thrower };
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
  const { state } = reply.preview;
  const lists = workLists(state, table.layout);
  return html`
    <p class="then">Afterwards: ${whatComesNext(state)}</p>
    ${lists.length > 0 ? showLists(table, lists) : idle("No money moves")}
  `;
}

/** @param {State} state */
function whatComesNext({ game, point, phase, thrower }) {
  if (game === "craps") return point ? `Puck ON ${point}` : "Puck OFF";
  return phase === "choice" ? "Stop or go on" : `Player ${thrower} throws`;
}
