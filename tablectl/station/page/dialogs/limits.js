// Changing the table's limits, which may be done in the middle of a hand.

/** @import { Command } from "../payloads.js" */
/** @import { Station } from "./stack.js" */
import { say } from "../logic/language.js";
import { TypedAmount } from "../logic/typing.js";
import { button, picker } from "../parts/controls.js";
import { html } from "../parts/html.js";
import { commit } from "./commit.js";
import { AMOUNT_KEYS, amountPad } from "./pads.js";

/** @typedef {"minimum" | "maximum"} Limit */

/** @param {Station} station */
export function openLimits(station) {
  const { table } = station;
  const { layout, state } = table;
  const now =
    state.game === "barbudi"
      ? { minimum: layout.barbudi_minimum ?? 0, maximum: layout.barbudi_maximum ?? 0 }
      : layout;
  const typed = { minimum: new TypedAmount(), maximum: new TypedAmount() };
  typed.minimum.suggest(now.minimum || null);
  typed.maximum.suggest(now.maximum || null);
  /** @type {Limit} */
  let chosen = "minimum";
  let keepsSeated = false;

  /** @param {Limit} limit */
  const changed = (limit) => (typed[limit].cents !== now[limit] && typed[limit].cents) || null;
  const mayKeep = () => typed.minimum.cents > now.minimum && table.state.players.length > 0;
  /**
   * @param {Limit} value
   * @param {string} name
   */
  const option = (value, name) => {
    const { cents } = typed[value];
    return { value, label: `${name} ${cents ? table.money(cents) : "—"}` };
  };
  const options = () => [
    option("minimum", say("setup.minimum")),
    option("maximum", say("setup.maximum")),
  ];

  station.dialogs.open({
    title: say("dealer_box.limits"),
    keepsUp: true,
    keys: AMOUNT_KEYS,
    body: () => html`
      <div class="column">
        ${picker("limit", options(), chosen, (limit) => (chosen = limit))}
        ${button(say("dealer_box.keep_seated"), {
          id: "keep-seated",
          pressed: keepsSeated && mayKeep(),
          disabled: !mayKeep(),
          onPress: () => (keepsSeated = !keepsSeated),
        })}
        <p>${say("dealer_box.bets_stand")}</p>
      </div>
      ${amountPad(typed[chosen], state.currency)}
    `,
    actions() {
      /** @type {Command} */
      const command = {
        cmd: "limits",
        minimum: changed("minimum"),
        maximum: changed("maximum"),
        keep_seated: keepsSeated && mayKeep(),
      };
      return button(say("station.change"), {
        id: "commit",
        look: "go",
        disabled: !changed("minimum") && !changed("maximum"),
        onPress: () => commit(station, command),
      });
    },
  });
}
