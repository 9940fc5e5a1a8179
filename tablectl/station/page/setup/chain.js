// The dialog that says what the lamps are, and how many.

/** @import { LampsView } from "../payloads.js" */
/** @import { TabContext } from "./tab.js" */

import { say } from "../logic/language.js";
import { button, picker } from "../parts/controls.js";
import { html } from "../parts/html.js";
import { TextField } from "../parts/letter_keys.js";

const ON_THE_NETWORK = "wled";
// Their outputs are only on or off, and a WLED knows its own strip's order.
const WITHOUT_COLOUR_ORDER = ["tpic6b595", "74hc595", ON_THE_NETWORK];

/**
 * @param {TabContext} context
 * @param {LampsView} lamps
 * @param {() => void} onSaved
 */
export function openChain({ dialogs, link }, lamps, onSaved) {
  const leds = lamps.leds.length;
  const drivers = lamps.drivers.map((value) => ({ value, label: value.toUpperCase() }));
  let driver = lamps.driver ?? ON_THE_NETWORK;
  /**
   * @param {string} id
   * @param {string} label
   * @param {string | null} value
   */
  const field = (id, label, value) =>
    new TextField({ id, label, longest: 260, value: value ?? "" });
  const host = field("host", say("setup.wled_host"), lamps.host);
  const order = field("order", say("setup.colour_order"), lamps.colour_order);
  const count = field("count", say("setup.how_many", { most: lamps.most_leds }), `${leds || ""}`);

  async function save() {
    const chain = {
      driver,
      host: driver === ON_THE_NETWORK ? host.text : null,
      colour_order: WITHOUT_COLOUR_ORDER.includes(driver) ? null : order.text,
      leds: Number(count.text),
    };
    if (!(await link.send("chain", chain))) return;
    onSaved();
    dialogs.closeAll();
  }

  async function remove() {
    if (!(await link.send("chain", { driver: null }))) return;
    onSaved();
    dialogs.closeAll();
  }

  const hasCount = () => /^[1-9]\d*$/.test(count.text) && Number(count.text) <= lamps.most_leds;
  dialogs.open({
    title: say("setup.lamps"),
    size: "medium",
    body: () => html`
      <div class="column">
        ${picker("driver", drivers, driver, (picked) => (driver = picked))}
        ${driver === ON_THE_NETWORK && host.render()}
        ${!WITHOUT_COLOUR_ORDER.includes(driver) && order.render()} ${count.render()}
      </div>
    `,
    actions: () => [
      lamps.driver && button(say("setup.no_lamps"), { id: "remove", onPress: remove }),
      button(say("setup.save"), { id: "commit", look: "go", disabled: !hasCount(), onPress: save }),
    ],
  });
}
