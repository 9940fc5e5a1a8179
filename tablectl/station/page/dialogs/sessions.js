// Opening and closing a session.

/** @import { Command, Event, Reply, State } from "../payloads.js" */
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
      const names = namesIn(crew.text);
      if (names.length === 0) return null;
      return {
        cmd: "open_session",
        crew: names,
        dice_set: diceSet.text || null,
      };
    },
  });
}

/** @param {Station} station */
export function openCrewChange(station) {
  const value = station.table.state.session?.crew.join(", ");
  const crew = new TextField({ id: "crew", label: say("station.crew"), longest: 400, value });
  openForm(station, {
    title: say("dealer_box.crew"),
    action: say("station.change"),
    keepsUp: true,
    fields: () => crew.render(),
    /** @returns {Command | null} */
    command() {
      const names = namesIn(crew.text);
      return names.length > 0 ? { cmd: "change_crew", crew: names } : null;
    },
  });
}

/** @param {string} typed */
function namesIn(typed) {
  const names = typed.split(",").map((name) => name.trim());
  return names.filter(Boolean);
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
    body: () =>
      html`<div id="warnings" class="column">${warnings(preview.reply, station.table.state)}</div>`,
    actions: () =>
      button(say("station.close_it"), {
        id: "commit",
        look: "danger",
        disabled: !preview.reply?.ok,
        onPress: () => commit(station, { cmd: "close_session", seen: station.table.seen }),
      }),
  });
}

/** @param {State} state */
function* openMoney({ counts, tabs }) {
  const kinds = counts.map((count) => count.kind);
  if (kinds.length > 0 && !kinds.includes("closing")) yield say("counts.no_closing");
  if (Object.keys(tabs).length > 0) yield say("dealer_round.tabs_open");
}

/**
 * @param {Reply | null} reply
 * @param {State} state
 */
function warnings(reply, state) {
  const event = reply?.preview?.event;
  if (event?.type !== "close_session") return html`<p>${reply?.message}</p>`;
  const said = [...event.warnings.map((warning) => say(WARNINGS[warning])), ...openMoney(state)];
  if (said.length === 0) return html`<p>✓ ${say("station.nothing_at_stake")}</p>`;
  return said.map((words) => html`<p class="warning">▲ ${words}</p>`);
}
