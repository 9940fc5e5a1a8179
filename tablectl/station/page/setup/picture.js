// The camera's live picture, with the zones drawn over it.

/** @import { Table } from "../link/table.js" */
/** @import { CameraView } from "../payloads.js" */

import { say } from "../logic/language.js";
import { idle } from "../parts/controls.js";
import { html } from "../parts/html.js";

/** @typedef {readonly (readonly number[])[]} Outline Its corners are shares of the picture. */

/**
 * @param {Table} table
 * @param {CameraView} camera
 * @param {{corners: Outline, onCorner: (corner: number[]) => void}} [drawing]
 */
export function livePicture(table, camera, drawing) {
  const jpeg = table.known.camera?.jpeg;
  if (!jpeg || table.cameraLost) {
    return html`<div class="picture">${idle(say("setup.no_picture"))}</div>`;
  }
  /** @param {MouseEvent & {currentTarget: Element}} event */
  function onClick({ clientX, clientY, currentTarget }) {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    const corner = [(clientX - left) / width, (clientY - top) / height];
    drawing?.onCorner(corner.map((share) => Math.min(1, Math.max(0, Number(share.toFixed(4))))));
  }
  return html`
    <div class="picture">
      <div id="live" class=${drawing && "drawing"} onClick=${onClick}>
        <img src="data:image/jpeg;base64,${jpeg}" alt=${say("setup.live")} onLoad=${keepShape} />
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
          ${camera.area && polygon(camera.area, "area")}
          ${camera.ignored.map((zone) => polygon(zone, "ignored"))}
          ${drawing && polygon(asDrawn(drawing.corners), "new")}
          ${drawing?.corners.map(([x, y]) => html`<path class="corner" d="M${x} ${y}h0" />`)}
        </svg>
      </div>
    </div>
  `;
}

/**
 * Two corners are taken for the opposite corners of a rectangle.
 * @param {Outline} corners
 * @returns {Outline}
 */
export function asDrawn(corners) {
  if (corners.length !== 2) return corners;
  const [[left, top], [right, bottom]] = corners;
  return [corners[0], [right, top], corners[1], [left, bottom]];
}

/**
 * @param {Outline} corners
 * @param {string} kind
 */
function polygon(corners, kind) {
  return html`<polygon class=${kind} points=${corners.join(" ")} />`;
}

/**
 * The zones must lie exactly over the picture, so the style sheet needs its shape.
 * @param {{currentTarget: HTMLImageElement}} event
 */
function keepShape({ currentTarget: image }) {
  const shape = image.naturalWidth / image.naturalHeight;
  image.parentElement?.style.setProperty("--shape", String(shape));
}
