// The tab for electronic dice: the bridge's port, and which dice count.

/** @import { DiceView, SetUpView } from "../payloads.js" */
/** @import { TabContext } from "./tab.js" */

import { nameOf, say } from "../logic/language.js";
import { button } from "../parts/controls.js";
import { html } from "../parts/html.js";
import { TextField } from "../parts/letter_keys.js";
import { healthRemark, setting } from "./tab.js";

export class DiceTab {
  look = { tab: "dice" };
  #context;

  /** @param {TabContext} context */
  constructor(context) {
    this.#context = context;
  }

  /** @param {SetUpView} view */
  render({ dice }) {
    if (!dice) return null;
    const portKey = button(dice.port ?? say("setup.choose_port"), {
      id: "port",
      look: "value",
      onPress: () => this.#openPort(),
    });
    return html`
      <div class="column">
        ${setting(say("setup.bridge"), portKey)} ${healthRemark(dice.health)}
        ${dice.port && setting(say("setup.dice_in_reach"), this.#diceKeys(dice))}
      </div>
    `;
  }

  /** @param {DiceView} view */
  #diceKeys({ dice, enrolled }) {
    const keys = [...new Set([...Object.keys(dice), ...enrolled])].sort().map((name) => {
      const { state, battery } = dice[name] ?? { state: "away", battery: null };
      const counts = enrolled.includes(name);
      const label = [name, nameOf(state), battery === null ? "" : `${battery}%`];
      return button(label.join(" "), {
        id: `die-${name}`,
        pressed: counts,
        onPress: () => this.#context.link.send("enrol", { die: name, counts: !counts }),
      });
    });
    return html`
      <p class="remark">${say("setup.dice_help")}</p>
      <div class="lamp-keys">${keys}</div>
    `;
  }

  #openPort() {
    const { dialogs, link } = this.#context;
    const value = link.view?.dice?.port ?? "";
    const field = new TextField({ id: "path", label: say("setup.port"), longest: 260, value });
    /** @param {string | null} port */
    const save = async (port) => (await link.send("serial", { port })) && dialogs.closeAll();
    // The list is live, so that a bridge shows up as it is plugged in.
    const found = () =>
      (link.view?.dice?.ports ?? []).map((port) =>
        button(port, { look: "value", onPress: () => (field.value = port) }),
      );
    dialogs.open({
      title: say("setup.bridge"),
      size: "medium",
      body: () => html`<div class="column">${field.render()}${found()}</div>`,
      actions: () => [
        value && button(say("setup.no_bridge"), { id: "remove", onPress: () => save(null) }),
        button(say("setup.save"), {
          id: "commit",
          look: "go",
          disabled: !field.text,
          onPress: () => save(field.text),
        }),
      ],
    });
  }
}
