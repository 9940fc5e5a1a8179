// The tab for the supervisors' PINs.

/** @import { SetUpView } from "../payloads.js" */
/** @import { TabContext } from "./tab.js" */

import { PIN_KEYS, pinPad } from "../dialogs/pads.js";
import { say } from "../logic/language.js";
import { TypedPin } from "../logic/typing.js";
import { button } from "../parts/controls.js";
import { html } from "../parts/html.js";
import { TextField } from "../parts/letter_keys.js";

export class PinsTab {
  look = { tab: "pins" };
  #context;
  #name = new TextField({ id: "name", label: say("setup.supervisor"), longest: 60 });

  /** @param {TabContext} context */
  constructor(context) {
    this.#context = context;
  }

  /** @param {SetUpView} view */
  render({ supervisors }) {
    if (!supervisors) return null;
    const name = this.#name.text;
    return html`
      <div class="column">
        <p>${supervisors.length > 0 ? say("setup.pins_help") : say("setup.no_pins")}</p>
        <div class="row adding">
          ${this.#name.render()}
          ${button(say("setup.give_pin"), {
            id: "give-pin",
            look: "go",
            disabled: !name,
            onPress: () => this.#openPad(name),
          })}
        </div>
        <ul id="supervisors">${supervisors.map((one) => this.#row(one))}</ul>
      </div>
    `;
  }

  /** @param {string} name */
  #row(name) {
    const remove = () => this.#context.link.send("pin", { name, pin: null });
    return html`
      <li key=${name} class="row">
        <b>${name}</b>
        ${button(say("setup.new_pin"), { onPress: () => this.#openPad(name) })}
        ${button(say("setup.take_away"), { look: "danger", onPress: remove })}
      </li>
    `;
  }

  /** @param {string} name */
  #openPad(name) {
    const { table, dialogs, link } = this.#context;
    const typed = new TypedPin();
    let first = "";
    // A PIN is typed twice, since one slip would lock its owner out.
    const take = async () => {
      const pin = typed.text;
      const earlier = first;
      typed.set("");
      first = earlier ? "" : pin;
      if (!earlier) return;
      if (pin !== earlier) {
        table.showNotice(say("setup.pins_differ"));
      } else if (await link.send("pin", { name, pin })) {
        this.#name.value = "";
        dialogs.closeAll();
      }
    };
    dialogs.open({
      get title() {
        return first ? say("setup.pin_again") : say("setup.pin_for", { name });
      },
      size: "narrow",
      keys: { ...PIN_KEYS, Enter: "commit" },
      body: () => pinPad(typed),
      actions: () =>
        button(first ? say("setup.save") : say("setup.next"), {
          id: "commit",
          look: "go",
          disabled: !typed.longEnough,
          onPress: take,
        }),
    });
  }
}
