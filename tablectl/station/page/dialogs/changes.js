// Changing the dice, and changing the game.

/** @import { Command, State } from "../payloads.js" */
/** @import { Station } from "./stack.js" */

import { say } from "../logic/language.js";
import { USUAL_REASONS } from "../logic/reasons.js";
import { picker } from "../parts/controls.js";
import { html } from "../parts/html.js";
import { ReasonField, TextField } from "./fields.js";
import { openForm } from "./form.js";

/** @param {Station} station */
export function openDiceChange(station) {
  const diceSet = new TextField({ id: "dice-set", label: say("station.new_set"), longest: 60 });
  const reason = new ReasonField(USUAL_REASONS.change_dice);
  openForm(station, {
    title: say("station.change_dice"),
    keepsUp: true,
    action: say("station.change"),
    fields: () => [diceSet.render(), reason.render()],
    /** @returns {Command | null} */
    command: () =>
      diceSet.text ? { cmd: "change_dice", dice_set: diceSet.text, ...reason.fields } : null,
  });
}

/** @param {Station} station */
export function openGameChange(station) {
  const current = station.table.state.game;
  const games = Object.entries(station.table.layout.games).map(([name, { title }]) => ({
    value: /** @type {State["game"]} */ (name),
    label: title[0].toUpperCase() + title.slice(1),
  }));
  let game = games.find((option) => option.value !== current)?.value ?? current;
  openForm(station, {
    title: say("station.change_game"),
    action: say("station.change"),
    fields: () => html`
      ${picker("game", games, game, (picked) => (game = picked))}
      <p>${say("station.change_game_rule")}</p>
    `,
    /** @returns {Command | null} */
    command: () => (game === current ? null : { cmd: "change", game }),
  });
}
