// Opening and closing a session.

/** @import { Command, Event, Reply } from "../payloads.js" */
/** @import { Station } from "./stack.js" */

import { say } from "../logic/language.js";
import { Question } from "../logic/question.js";
import { button } from "../parts/controls.js";
import { html } from "../parts/html.js";
import { commit } from "./commit.js";
import { TextField } from "./fields.js";
import { openForm } from "./form.js";

/** @type {Record<Extract<Event, {type: "close_session"}>["warnings"][number], string>} */
const WARNINGS = {
  point_is_on: "station.point_is_on",
  bets_are_up: "station.bets_are_up",
  round_under_way: "station.round_under_way",
  throw_waits: "station.throw_waits",
};

/** @param {Station} station */
export function openNewSession(station) {
  const crew = new TextField({ id: "crew", label: say("station.crew"), longest: 400 });
  const diceSet = new TextField({
    id: "dice-set",
    label: say("station.dice_set"),
    longest: 60,
    value: station.table.state.dice_set,
  });
  openForm(station, {
    title: say("station.open_session"),
    action: say("station.open"),
    keepsUp: true,
    fields: () => [crew.render(), diceSet.render()],
    /** @returns {Command | null} */
    command() {
      const typed = crew.text.split(",");
      const names = typed.map((name) => name.trim()).filter(Boolean);
      if (names.length === 0) return null;
      return {
        cmd: "open_session",
        crew: names,
        dice_set: diceSet.text || null,
      };
    },
  });
}

/**
 * The table is asked first what closing would leave unfinished.
 * @param {Station} station
 */
export function openEndOfSession(station) {
  const preview = new Question(station.table);
  station.dialogs.open({
    title: say("station.close_session"),
    size: "narrow",
    keepsUp: true,
    update: (state) => preview.ask({ cmd: "close_session", preview: true, seen: state.seq }),
    body: () => html`<div id="warnings" class="column">${warnings(preview.reply)}</div>`,
    actions: () =>
      button(say("station.close_it"), {
        id: "commit",
        look: "danger",
        disabled: !preview.reply?.ok,
        onPress: () => commit(station, { cmd: "close_session", seen: station.table.seen }),
      }),
  });
}

/** @param {Reply | null} reply */
function warnings(reply) {
  const event = reply?.preview?.event;
  if (event?.type !== "close_session") return html`<p>${reply?.message}</p>`;
  if (event.warnings.length === 0) return html`<p>✓ ${say("station.nothing_at_stake")}</p>`;
  return event.warnings.map((warning) => html`<p class="warning">▲ ${say(WARNINGS[warning])}</p>`);
}
