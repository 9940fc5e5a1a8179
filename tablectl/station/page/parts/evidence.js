// What the sensors made of a throw that waits for its answer, and the camera's live view.

/** @import { Station } from "../dialogs/stack.js" */
/** @import { Table } from "../link/table.js" */
/** @import { Proposal } from "../payloads.js" */

import { openProposalPicture } from "../dialogs/pictures.js";
import { nameOf, say } from "../logic/language.js";
import { button } from "./controls.js";
import { photograph } from "./dice.js";
import { keepFitted } from "./fit.js";
import { classes, html } from "./html.js";
import { showRole } from "./roles.js";

/** @param {Station} station */
export function evidence(station) {
  const { proposal } = station.table.state;
  const { picture } = station.table.known;
  const jpeg = proposal && picture?.seq === proposal.seq ? picture.jpeg : null;
  const enlarge = () => proposal && jpeg && openProposalPicture(station, proposal, jpeg);
  return html`
    <section class="panel evidence" hidden=${!proposal}>
      <div id="picture" class="still" hidden=${!jpeg} onClick=${enlarge}>
        ${jpeg && photograph(jpeg, say("station.throw_as_seen"))}
      </div>
      <div id="doubt" class="why fit" ref=${keepFitted}>${proposal && advice(proposal)}</div>
    </section>
  `;
}

/** @param {Proposal} proposal */
function advice({ reason, source }) {
  if (reason) {
    const sentence = reason[0].toUpperCase() + reason.slice(1);
    return html`<p>${sentence}</p><b>${say("station.key_or_no_roll")}</b>`;
  }
  // The interface joins the names of sensors that agree with a plus sign.
  const sensors = source.split("+").map((name) => nameOf(name));
  const readBy = say("station.read_by", { sensors });
  return html`<p>${readBy}</p><b>${say("station.confirm_or_key")}</b>`;
}

/** @param {Table} table */
export function liveView(table) {
  const camera = table.state.proposal ? null : table.known.camera;
  return html`
    <div
      id="camera"
      class=${classes({ still: true, lost: table.cameraLost })}
      data-lost=${say("station.no_picture")}
      hidden=${!camera}
    >
      ${camera && photograph(camera.jpeg, say("station.camera_view"))}
    </div>
  `;
}

/**
 * At a new table whose camera gives no picture, the next thing to do is to choose one.
 * @param {Table} table
 */
export function wayToCamera(table) {
  const camera = table.known.status?.devices?.camera;
  const hasFailed = camera && !camera.ok && camera.wording?.code !== "health.starting";
  const isNew = table.state.recent.length === 0 && !table.state.proposal && !table.known.camera;
  const onPress = () => showRole("setup");
  const key = button(say("setup.choose_camera"), { id: "to-camera", look: "go", onPress });
  return hasFailed && isNew && key;
}
