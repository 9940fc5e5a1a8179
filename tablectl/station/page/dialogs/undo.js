// Takes back a bet, a call or a seat that was keyed by mistake since the last throw.

/** @import { Table } from "../link/table.js" */
/** @import { AnyCommand, Difference, Reply, State } from "../payloads.js" */
/** @import { Station } from "./stack.js" */

import { differenceLines } from "../logic/amendments.js";
import { say } from "../logic/language.js";
import { Question } from "../logic/question.js";
import { undoWords } from "../logic/undone.js";
import { button, picker } from "../parts/controls.js";
import { keepFitted } from "../parts/fit.js";
import { html } from "../parts/html.js";
import { commit } from "./commit.js";

/**
 * @param {Station} station
 * @param {State} state
 */
export function undoKey(station, { to_undo }) {
  return button(say("dealer_bets.undo"), {
    id: "undo-slip",
    disabled: to_undo.length === 0,
    onPress: () => openUndo(station),
  });
}

/**
 * The list is kept as it was, so that nothing moves under a finger while another dealer keys bets.
 * @param {Station} station
 */
function openUndo(station) {
  const { table, dialogs } = station;
  const options = [...table.state.to_undo].reverse().map(({ seq, command }) => ({
    value: seq,
    label: slipWords(table, /** @type {AnyCommand} */ (command)),
  }));
  const preview = new Question(table);
  let move = options[0].value;
  dialogs.open({
    title: say("dealer_bets.undo_title"),
    keepsUp: true,
    update: (state) => preview.ask({ cmd: "undo", move, preview: true, seen: state.seq }),
    body: () => html`
      <div class="column">
        ${picker("slip", options, move, (picked) => (move = picked))}
        <div id="also" class="also fit" ref=${keepFitted}>
          ${consequences(table, preview.reply)}
        </div>
      </div>
    `,
    actions: () =>
      button(say("dealer_bets.undo_it"), {
        id: "commit",
        look: "danger",
        // Once the betting has closed, the press leads on to the supervisor's ruling.
        disabled: !preview.reply?.ok && preview.reply?.reason !== "no_more_bets",
        onPress: () => commit(station, { cmd: "undo", move, seen: table.seen }),
      }),
  });
}

/**
 * @param {Table} table
 * @param {AnyCommand} command
 */
function slipWords(table, command) {
  const sum = typeof command.amount === "number" && html`<b>${table.money(command.amount)}</b>`;
  return html`${undoWords(command, table.layout)}${sum}`;
}

/**
 * @param {Table} table
 * @param {Reply | null} reply
 */
function consequences(table, reply) {
  const event = reply?.preview?.event;
  if (event?.type !== "undo") return reply?.message;
  const later = event.differences.filter(({ seq }) => seq !== event.undoes);
  const lines = differenceLines(/** @type {Difference[]} */ (later), table.layout);
  return lines.length > 0 && say("dealer_bets.undo_also", { lines });
}
