// Voiding, correcting and amending a roll. The table first says who would owe what.

/** @import { Table } from "../link/table.js" */
/** @import { Html } from "../parts/html.js" */
/** @import { Command, Difference, ListedRoll, Reply, State } from "../payloads.js" */
/** @import { Station } from "./stack.js" */

import { differenceLines } from "../logic/amendments.js";
import { say } from "../logic/language.js";
import { Question } from "../logic/question.js";
import { USUAL_REASONS } from "../logic/reasons.js";
import { workLists } from "../logic/work.js";
import { button, idle } from "../parts/controls.js";
import { html } from "../parts/html.js";
import { keepPaged, pageKey } from "../parts/pages.js";
import { showCut, showLists } from "../parts/work.js";
import { commit } from "./commit.js";
import { ReasonField } from "./fields.js";
import { RightDice } from "./right_dice.js";

/** @param {Station} station */
export function openVoid(station) {
  const { state } = station.table;
  openTakeBack(station, {
    title: say("dealer_box.void_title", standingRoll(state)),
    action: say("dealer_box.void_it"),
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
  const right = new RightDice(state, standingRoll(state).dice, dice);
  openTakeBack(station, {
    title: say("dealer_box.correct_title", standingRoll(state)),
    action: say("dealer_box.correct_it"),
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
  const right = new RightDice(station.table.state, dice ?? []);
  const strikeOut = () =>
    button(say("dealer_box.was_no_roll"), {
      id: "strike-out",
      pressed: right.struckOut,
      onPress: () => right.strikeOut(),
    });
  openTakeBack(station, {
    title: say("dealer_box.amend_title", { dice: dice ?? [], roll: seq }),
    action: say("dealer_box.amend_it"),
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
  return { dice: recent.at(-1)?.dice ?? [], roll: standing ?? "" };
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
    keepsUp: true,
    update(state) {
      const chosen = command();
      preview.ask(chosen && { ...chosen, preview: true, seen: state.seq });
    },
    body: () => html`
      <div class="column">${aboveReason?.()}${reason.render()}</div>
      <div class="column">
        ${abovePreview?.()}
        <div id="preview" class="work preview fit" ref=${keepPaged}>
          ${consequences(station.table, preview.reply)}${pageKey()}
        </div>
      </div>
    `,
    actions() {
      const chosen = command();
      const previewed = preview.reply?.ok ? preview.reply.state.seq : 0;
      const onPress = () => {
        // It answers the table that was previewed, so that nothing unseen can be committed.
        const seen = Math.min(previewed, station.table.seen);
        if (chosen) commit(station, { ...chosen, ...reason.fields, seen });
      };
      return button(action, {
        id: "commit",
        look: "danger",
        disabled: !previewed || !reason.fields.reason,
        onPress,
      });
    },
  });
}

/**
 * @param {Table} table
 * @param {Reply | null} reply
 */
function consequences(table, reply) {
  if (!reply?.preview) return idle(reply?.message ?? say("dealer_box.choose_dice"));
  const state = /** @type {State} */ (reply.preview.state);
  const lists = workLists(state, table.layout);
  const differences = /** @type {Difference[]} */ (state.last?.differences ?? []);
  const changes = differenceLines(differences, table.layout);
  return html`
    <p class="then">${say("dealer_box.afterwards", { next: whatComesNext(state) })}</p>
    <ul>${changes.map((line) => html`<li class="then">${line}</li>`)}</ul>
    ${lists.length > 0 ? showLists(table, lists) : idle(say("dealer_work.no_money_moves"))}
    ${showCut(table, state)}
  `;
}

/** @param {State} state */
function whatComesNext({ game, point, phase, thrower }) {
  if (game === "craps") {
    return point ? say("dealer_box.puck_on", { point }) : say("dealer_box.puck_off");
  }
  if (phase === "choice") return say("dealer_box.stop_or_go_on");
  if (!thrower) return say("dealer_throw.place_bets");
  return say("dealer_throw.player_throws", { player: thrower });
}
