// The house's tab.

/** @import { SetUpView } from "../payloads.js" */
/** @import { TabContext } from "./tab.js" */

import { AMOUNT_KEYS, amountPad } from "../dialogs/pads.js";
import { LANGUAGES } from "../link/preferences.js";
import { say } from "../logic/language.js";
import { showMoney } from "../logic/money.js";
import { TypedAmount } from "../logic/typing.js";
import { button, picker } from "../parts/controls.js";
import { html } from "../parts/html.js";
import { TextField } from "../parts/letter_keys.js";
import { setting } from "./tab.js";

/** @type {Record<string, string>} */
const PRESETS = {
  european: "setup.european",
  us: "setup.us",
  vegas: "setup.vegas",
  crapless: "setup.crapless",
};
const WAYS_TO_ACCEPT = {
  confirm: "setup.accept_confirm",
  shadow: "setup.accept_shadow",
  auto: "setup.accept_auto",
};

export class HouseTab {
  look = { tab: "house" };
  #context;

  /** @param {TabContext} context */
  constructor(context) {
    this.#context = context;
  }

  /** @param {SetUpView} view */
  render({ house }) {
    if (!house) return null;
    const presets = house.presets.map((value) => ({ value, label: say(PRESETS[value] ?? value) }));
    const languages = [["", say("setup.own_language")], ...Object.entries(LANGUAGES)].map(
      ([value, label]) => ({ value, label }),
    );
    const ways = Object.entries(WAYS_TO_ACCEPT).map(([value, code]) => ({
      value,
      label: say(code),
    }));
    const money = html`
      <div class="row">
        ${this.#limitKey("minimum", say("setup.minimum"), house.minimum, house.currency)}
        ${this.#limitKey("maximum", say("setup.maximum"), house.maximum, house.currency)}
        ${button(`${say("setup.currency")} ${house.currency}`, {
          id: "currency",
          onPress: () => this.#openCurrency(house.currency),
        })}
      </div>
    `;
    return html`
      <div class="column">
        ${setting(say("setup.preset"), this.#choice("preset", presets, house.preset))}
        ${setting(say("setup.limits"), money)}
        ${setting(say("setup.language"), this.#choice("language", languages, house.language ?? ""))}
        ${setting(say("setup.accept"), this.#choice("accept", ways, house.accept))}
      </div>
    `;
  }

  /**
   * @param {string} name
   * @param {{value: string, label: string}[]} options
   * @param {string} chosen
   */
  #choice(name, options, chosen) {
    return picker(name, options, chosen, (value) => this.#save({ [name]: value }));
  }

  /** @param {Record<string, unknown>} change */
  async #save(change) {
    if (await this.#context.link.send("house", change)) this.#context.dialogs.closeAll();
  }

  /**
   * @param {string} name
   * @param {string} title
   * @param {number | null} cents
   * @param {string} currency
   */
  #limitKey(name, title, cents, currency) {
    const { dialogs } = this.#context;
    const onPress = () => {
      const typed = new TypedAmount();
      typed.suggest(cents);
      dialogs.open({
        title,
        size: "narrow",
        keys: { ...AMOUNT_KEYS, Enter: "commit" },
        body: () => amountPad(typed, currency),
        actions: () => this.#saveKey(Boolean(typed.cents), { [name]: typed.cents }),
      });
    };
    return button(`${title} ${cents ? showMoney(cents, currency) : "—"}`, { id: name, onPress });
  }

  /** @param {string} value */
  #openCurrency(value) {
    const field = new TextField({ id: "sign", label: say("setup.sign"), longest: 5, value });
    this.#context.dialogs.open({
      title: say("setup.currency"),
      size: "medium",
      body: () => html`<div class="column">${field.render()}</div>`,
      actions: () => this.#saveKey(Boolean(field.text), { currency: field.text }),
    });
  }

  /**
   * @param {boolean} isReady
   * @param {Record<string, unknown>} change
   */
  #saveKey(isReady, change) {
    const onPress = () => this.#save(change);
    return button(say("setup.save"), { id: "commit", look: "go", disabled: !isReady, onPress });
  }
}
