// What the camera saw of a throw that waits, and why it is unsure; or else its live view.

import { dialog } from "./dialog.js";
import { fill, fitted, h, picture } from "./dom.js";
import { table } from "./table.js";

const CAMERA_MS = 2000;

export function evidence() {
  const [still, why] = [h(".still#picture"), fitted(".why#doubt")];
  const node = h("section.panel.evidence", still, why);
  let jpeg;
  still.onclick = () => {
    const { seq } = table.state.proposal;
    const draw = ({ proposal }) => proposal?.seq !== seq && larger.close();
    const larger = dialog("The throw, as the camera saw it", h(".still#shown", picture(jpeg, "The throw")), [], { draw });
  };

  function draw({ proposal }) {
    jpeg = table.known.picture?.seq === proposal?.seq && table.known.picture?.jpeg;
    const said = proposal?.reason ?? (proposal && `Read by ${proposal.source.replace("+", " and ")}`);
    node.hidden = !proposal;
    still.hidden = !jpeg;
    fill(still, [proposal?.seq, Boolean(jpeg)], () => jpeg && picture(jpeg, "The throw as the camera saw it"));
    fill(why, said, () => said && [h("p", said[0].toUpperCase() + said.slice(1)), h("b", proposal.reason ? "Key the dice, or no roll" : "Confirm, or key the dice")]);
  }
  return { node, draw };
}

export function liveView() {
  const image = Object.assign(h("img"), { alt: "The camera's view of the table" });
  const node = h(".still#camera", image);
  let drawnAt;

  function draw({ proposal }) {
    node.hidden = !table.known.camera || Boolean(proposal);
    node.classList.toggle("lost", performance.now() - table.cameraAt > CAMERA_MS);
    if (!node.hidden && drawnAt !== table.cameraAt) [image.src, drawnAt] = [`data:image/jpeg;base64,${table.known.camera.jpeg}`, table.cameraAt];
  }
  return { node, draw };
}
