// Who sits at the table, and who has the dice.

/** @import { BarbudiState, Command, CrapsState } from "../payloads.js" */
/** @import { Station } from "./stack.js" */

import { say } from "../logic/language.js";
import { POSITIONS } from "../logic/numbers.js";
import { USUAL_REASONS } from "../logic/reasons.js";
import { button, picker, playerOptions } from "../parts/controls.js";
import { html } from "../parts/html.js";
import { ReasonField } from "./fields.js";
import { openForm } from "./form.js";
import { openTabs } from "./tabs.js";

/**
 * It keeps only this dealer's changes, so that they join any made meanwhile at another screen.
 * @param {Station} station
 */
export function openSeating(station) {
  /** @type {Map<number, boolean>} */
  const changes = new Map();

  /** @param {number} position */
  const isSeated = (position) =>
    changes.get(position) ?? station.table.state.players.includes(position);

  /** @param {number} position */
  const seatKey = (position) =>
    button(position, {
      id: `sit-${position}`,
      pressed: isSeated(position),
      onPress: () => changes.set(position, !isSeated(position)),
    });

  openForm(station, {
    title: say("dealer_box.seating_title"),
    action: say("dealer_box.seat_them"),
    keepsUp: true,
    fields: () => html`<div class="picker player">${POSITIONS.map(seatKey)}</div>`,
    /** @returns {Command} */
    command: () => ({ cmd: "seat", players: POSITIONS.filter(isSeated), seen: station.table.seen }),
    // Whoever sits there next would otherwise inherit the tab.
    afterwards() {
      const { tabs, players } = station.table.state;
      const leaving = POSITIONS.filter((seat) => tabs?.[seat] && !players.includes(seat));
      if (leaving.length > 0) openTabs(station, leaving);
    },
  });
}

/**
 * @param {Station} station
 * @param {CrapsState} state
 */
export function openPassDice(station, { players, shooter }) {
  let player = players.find((position) => position > (shooter ?? 0)) ?? players[0];
  openForm(station, {
    title: say("dealer_box.pass_title", { player: shooter ?? "" }),
    action: say("dealer_box.pass_the_dice"),
    fields: () => picker("player", playerOptions(players), player, (picked) => (player = picked)),
    /** @returns {Command} */
    command: () => ({ cmd: "pass_dice", player }),
  });
}

/**
 * @param {Station} station
 * @param {BarbudiState} state
 */
export function openWhoseThrow(station, { shooter, fader, thrower }) {
  if (!shooter || !fader) return;
  const reason = new ReasonField(USUAL_REASONS.turn);
  /** @type {{value: number | "draw", label: string}[]} */
  const options = [
    { value: shooter, label: say("dealer_box.the_shooter", { player: shooter }) },
    { value: fader, label: say("dealer_box.the_fader", { player: fader }) },
    { value: "draw", label: say("dealer_box.new_draw") },
  ];
  /** @type {number | "draw" | null} */
  let chosen = thrower;
  openForm(station, {
    title: say("dealer_box.whose_throw"),
    action: say("dealer_box.put_it_right"),
    fields: () => [picker("turn", options, chosen, (picked) => (chosen = picked)), reason.render()],
    /** @returns {Command | null} */
    command() {
      if (chosen === "draw") return { cmd: "new_draw" };
      return chosen ? { cmd: "turn", thrower: chosen, keep_open: true, ...reason.fields } : null;
    },
  });
}
