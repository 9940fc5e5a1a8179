// Who sits at the table, and who has the dice.

/** @import { BarbudiState, Command, CrapsState } from "../payloads.js" */
/** @import { Station } from "./stack.js" */

import { POSITIONS } from "../logic/numbers.js";
import { USUAL_REASONS } from "../logic/reasons.js";
import { button, picker, playerOptions } from "../parts/controls.js";
import { html } from "../parts/html.js";
import { ReasonField } from "./fields.js";
import { openForm } from "./form.js";

/** @param {Station} station */
export function openSeating(station) {
  const seated = new Set(station.table.state.players);

  /** @param {number} position */
  const seatKey = (position) =>
    button(position, {
      id: `sit-${position}`,
      pressed: seated.has(position),
      onPress: () => (seated.has(position) ? seated.delete(position) : seated.add(position)),
    });

  openForm(station, {
    title: "Who is at the table?",
    action: "Seat them",
    fields: () => html`<div class="picker player">${POSITIONS.map(seatKey)}</div>`,
    /** @returns {Command} */
    command: () => ({ cmd: "seat", players: [...seated] }),
  });
}

/**
 * @param {Station} station
 * @param {CrapsState} state
 */
export function openPassDice(station, { players, shooter }) {
  let player = players.find((position) => position > (shooter ?? 0)) ?? players[0];
  openForm(station, {
    title: `Player ${shooter} passes the dice to`,
    action: "Pass the dice",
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
    { value: shooter, label: `Shooter, ${shooter}` },
    { value: fader, label: `Fader, ${fader}` },
    { value: "draw", label: "A new draw" },
  ];
  /** @type {number | "draw" | null} */
  let chosen = thrower;
  openForm(station, {
    title: "Whose throw is it?",
    action: "Put it right",
    fields: () => [picker("turn", options, chosen, (picked) => (chosen = picked)), reason.render()],
    /** @returns {Command | null} */
    command() {
      if (chosen === "draw") return { cmd: "new_draw" };
      return chosen ? { cmd: "turn", thrower: chosen, ...reason.fields } : null;
    },
  });
}
