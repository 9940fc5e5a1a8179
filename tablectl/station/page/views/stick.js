// The stickman's view of craps. Of the dealers' work, he has only the bets in the centre.

/** @import { Step } from "../payloads.js" */

import { say } from "../logic/language.js";
import { PlainDealerView } from "./plain.js";

export class StickView extends PlainDealerView {
  /** @override */
  share() {
    const { bets } = this.station.table.layout;
    const isCentre = (/** @type {string} */ bet) => bets[bet]?.section === "centre";
    return {
      scope: { area: (/** @type {Step} */ step) => isCentre(step.area), keyed: isCentre },
      whenIdle: say("dealer_work.no_centre_bets"),
    };
  }
}
