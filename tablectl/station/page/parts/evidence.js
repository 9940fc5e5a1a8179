// What the sensors made of a throw that waits for its answer, and the camera's live view.

/** @import { Station } from "../dialogs/stack.js" */
/** @import { Table } from "../link/table.js" */
/** @import { Proposal } from "../payloads.js" */

import { openProposalPicture } from "../dialogs/pictures.js";
import { photograph } from "./dice.js";
import { keepFitted } from "./fit.js";
import { classes, html } from "./html.js";

/** @param {Station} station */
export function evidence(station) {
  const { proposal } = station.table.state;
  const { picture } = station.table.known;
  const jpeg = proposal && picture?.seq === proposal.seq ? picture.jpeg : null;
  const enlarge = () => proposal && jpeg && openProposalPicture(station, proposal, jpeg);
  return html`
    <section class="panel evidence" hidden=${!proposal}>
      <div id="picture" class="still" hidden=${!jpeg} onClick=${enlarge}>
        ${jpeg && photograph(jpeg, "The throw as the camera saw it")}
      </div>
      <div id="doubt" class="why fit" ref=${keepFitted}>${proposal && advice(proposal)}</div>
    </section>
  `;
}

/** @param {Proposal} proposal */
function advice({ reason, source }) {
  if (reason) {
    const sentence = reason[0].toUpperCase() + reason.slice(1);
    return html`<p>${sentence}</p><b>Key the dice, or no roll</b>`;
  }
  // The interface joins the names of sensors that agree with a plus sign.
  const sensors = source.split("+");
  return html`<p>Read by ${sensors.join(" and ")}</p><b>Confirm, or key the dice</b>`;
}

/** @param {Table} table */
export function liveView(table) {
  const camera = table.state.proposal ? null : table.known.camera;
  return html`
    <div id="camera" class=${classes({ still: true, lost: table.cameraLost })} hidden=${!camera}>
      ${camera && photograph(camera.jpeg, "The camera's view of the table")}
    </div>
  `;
}
