// A throw's picture, enlarged.

/** @import { ListedRoll, Proposal } from "../payloads.js" */
/** @import { Dialog, Station } from "./stack.js" */

import { say } from "../logic/language.js";
import { button } from "../parts/controls.js";
import { photograph } from "../parts/dice.js";
import { html } from "../parts/html.js";
import { commit } from "./commit.js";

/**
 * It closes itself once the throw is answered, so that it is never taken for the next one.
 * @param {Station} station
 * @param {Proposal} proposal
 * @param {string} jpeg
 */
export function openProposalPicture({ dialogs }, proposal, jpeg) {
  /** @type {Dialog} */
  const dialog = {
    title: say("station.throw_picture"),
    body: () => enlarged(jpeg),
    update(state) {
      if (state.proposal?.seq !== proposal.seq) dialogs.close(dialog);
    },
  };
  dialogs.open(dialog);
}

/**
 * @param {Station} station
 * @param {ListedRoll} roll
 * @param {number} picture The sequence number under which the roll's picture is kept.
 */
export async function openRollPicture(station, { seq: roll, held }, picture) {
  const { table, dialogs } = station;
  const reply = await table.ask({ cmd: "picture", seq: picture });
  const jpeg = reply.picture?.jpeg;
  if (jpeg) {
    dialogs.open({
      title: say("station.roll_picture", { roll }),
      keepsUp: true,
      body: () => enlarged(jpeg),
      actions: () =>
        held
          ? button(say("keeping.release"), {
              id: "release",
              onPress: () => commit(station, { cmd: "release", roll }),
            })
          : button(say("keeping.hold"), {
              id: "hold",
              onPress: () => commit(station, { cmd: "hold", roll }),
            }),
    });
  } else {
    table.showNotice(reply.message ?? say("station.picture_gone"));
  }
}

/** @param {string} jpeg */
function enlarged(jpeg) {
  return html`<div id="shown" class="still">${photograph(jpeg, say("station.the_throw"))}</div>`;
}
