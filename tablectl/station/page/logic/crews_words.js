// Some of the table's sentences are written for programmers or for whoever installs it, and some
// come from the operating system in English. A screen tells the crew what they mean.

import { locale, say } from "./language.js";

/**
 * The sentence that a screen shows in place of each.
 * @type {Record<string, string>}
 */
export const IN_CREWS_WORDS = {
  "barbudi.choice_comes_first": "crew.choice_comes_first",
  "barbudi.draw_is_over": "crew.draw_is_over",
  "craps.unknown_bet": "crew.unknown_bet",
  "craps.unknown_bet_but_near": "crew.unknown_bet",
  "refusals.another_game": "crew.another_game",
  "refusals.another_waits": "crew.another_waits",
  "refusals.answer_earlier_first": "crew.another_waits",
  "refusals.bad_field": "crew.bad_value",
  "refusals.journal_failed": "crew.nothing_recorded",
  "refusals.no_supervisors": "crew.no_supervisors",
  "refusals.no_throw_waits": "crew.no_throw_waits",
  "refusals.pins_unreadable": "crew.pins_unreadable",
  "refusals.queue_is_full": "crew.busy",
  "refusals.too_fast": "crew.busy",
  "refusals.unknown_command": "crew.versions_differ",
  "refusals.unknown_field": "crew.versions_differ",
  "setup.not_offered": "crew.no_setup",
};

/** @type {Record<string, string>} */
const FAULTS = { broker: "crew.no_broker", journal: "crew.journal_failed" };

/**
 * Only an English screen shows the system's own account of a fault. The log has it for the others.
 * @param {string} part
 * @param {string} english
 */
export function systemsFault(part, english) {
  const isWanted = locale().startsWith("en") || !Object.hasOwn(FAULTS, part);
  return isWanted ? english : say(FAULTS[part]);
}
