// The camera's tab: its source, where dice count, and the side that throws come from.

/** @import { CameraView, SetUpView } from "../payloads.js" */
/** @import { Outline } from "./picture.js" */
/** @import { TabContext } from "./tab.js" */

import { say } from "../logic/language.js";
import { button, picker } from "../parts/controls.js";
import { html } from "../parts/html.js";
import { TextField } from "../parts/letter_keys.js";
import { asDrawn, livePicture } from "./picture.js";
import { healthRemark, setting } from "./tab.js";

/** @type {Record<string, string>} */
export const SIDES = {
  anywhere: "setup.anywhere",
  left: "setup.left",
  right: "setup.right",
  top: "setup.top",
  bottom: "setup.bottom",
};

export class CameraTab {
  /** The config's section for the camera that is shown. */
  section = "camera";
  #context;
  /** @type {{kind: "area" | "ignored", corners: number[][]} | null} */
  #drawing = null;

  /** @param {TabContext} context */
  constructor(context) {
    this.#context = context;
  }

  get look() {
    // This tab shows no trial, so it wants no trial's picture.
    return { tab: "camera", camera: this.section, pictured: Number.MAX_SAFE_INTEGER };
  }

  /** @param {SetUpView} view */
  render({ camera }) {
    if (!camera) return null;
    const corners = this.#drawing?.corners;
    const drawing = corners && {
      corners,
      onCorner: (/** @type {number[]} */ corner) => corners.push(corner),
    };
    return html`
      <div class="beside-picture">
        ${livePicture(this.#context.table, camera, drawing)}
        <div class="column">${this.#drawing ? this.#drawingKeys(camera) : this.#keys(camera)}</div>
      </div>
    `;
  }

  /** @param {CameraView} camera */
  #keys(camera) {
    const { table, link } = this.#context;
    const cameras = [
      { value: "camera", label: say("setup.first_camera") },
      { value: "second_camera", label: say("setup.second_camera") },
    ];
    const sides = Object.entries(SIDES).map(([value, code]) => ({ value, label: say(code) }));
    /** @param {"area" | "ignored"} kind */
    const draw = (kind) => ({
      id: `draw-${kind}`,
      disabled: table.cameraLost,
      onPress: () => (this.#drawing = { kind, corners: [] }),
    });
    const zoneKeys = html`
      <div class="row">
        ${button(say("setup.draw_area"), draw("area"))}
        ${button(say("setup.draw_ignored"), draw("ignored"))}
        ${button(say("setup.clear_zones"), {
          id: "clear-zones",
          disabled: !camera.can_clear,
          onPress: () => link.send("zones", { camera: this.section, area: null, ignored: [] }),
        })}
      </div>
    `;
    const sourceKey = button(camera.source || say("setup.choose_camera"), {
      id: "source",
      look: "value",
      onPress: () => this.#openSource(camera),
    });
    const sideKeys = picker("side", sides, camera.throws_from, (side) =>
      link.send("throws_from", { camera: this.section, side }),
    );
    return html`
      ${camera.has_second && picker("camera", cameras, this.section, (one) => (this.section = one))}
      ${setting(say("setup.source"), sourceKey)}
      ${healthRemark(camera.health)} ${camera.source && setting(say("setup.zones"), zoneKeys)}
      ${camera.source && setting(say("setup.throws_from"), sideKeys)}
    `;
  }

  /** @param {CameraView} camera */
  #drawingKeys(camera) {
    const { kind, corners } = this.#drawing ?? { kind: "area", corners: [] };
    return html`
      <p>${kind === "area" ? say("setup.area_help") : say("setup.ignored_help")}</p>
      <p class="remark">${say("setup.corners_help")}</p>
      ${button(say("setup.save_zone"), {
        id: "save-zone",
        look: "go",
        disabled: corners.length < 2,
        onPress: () => this.#saveZone(camera, kind, asDrawn(corners)),
      })}
      ${button(say("setup.undo_corner"), {
        id: "undo-corner",
        disabled: corners.length === 0,
        onPress: () => corners.pop(),
      })}
      ${button(say("station.cancel"), { id: "cancel-zone", onPress: () => (this.#drawing = null) })}
    `;
  }

  /**
   * @param {CameraView} camera
   * @param {string} kind
   * @param {Outline} zone
   */
  async #saveZone({ area, ignored }, kind, zone) {
    const zones = kind === "area" ? { area: zone, ignored } : { area, ignored: [...ignored, zone] };
    const isAdded = await this.#context.link.send("zones", { camera: this.section, ...zones });
    if (isAdded) this.#drawing = null;
  }

  /** @param {CameraView} camera */
  #openSource(camera) {
    const { dialogs, link } = this.#context;
    const value = camera.source;
    const field = new TextField({
      id: "address",
      label: say("setup.source"),
      longest: 2000,
      value,
    });
    /** @param {string | null} source */
    const save = async (source) => {
      if (!(await link.send("camera", { camera: this.section, source }))) return;
      if (source === null) this.section = "camera";
      dialogs.closeAll();
    };
    // The list is live, so that a camera shows up as it is plugged in.
    const attached = () =>
      (link.view?.camera?.attached ?? []).map((source) =>
        button(source.replace(/^.*\/(usb-)?|-video-index0$/g, ""), {
          look: "value attached",
          onPress: () => save(source),
        }),
      );
    dialogs.open({
      title: say("setup.camera"),
      size: "medium",
      body: () =>
        html`<div class="column">
          ${field.render()}${attached()}
          <p>${say("setup.source_help")}</p>
        </div>`,
      actions: () => [
        button(say("setup.no_camera"), { id: "remove", onPress: () => save(null) }),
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
