"""Reads one die with the reader's network. In doubt, it takes more looks and averages them."""

import math
from pathlib import Path

import cv2
import numpy as np

from tablectl.language.message import Message
from tablectl.vision.pictures.picture import Floats, Picture, Spot, turned_axes
from tablectl.vision.reading import nets
from tablectl.vision.reading.dice import COVERED, MAY_BE_A_DIE, OUT_OF_VIEW, SMALLEST, UNCLEAR, Die

WELL_AIMED = 0.12  # The network was trained on crops that are off by about this share of an edge.
DARKEST = 16  # The brightest part of a die must reach this level, out of 255.
# Each further look has a turn and a zoom. A low view must stay nearly upright.
LOOKS_FROM_ABOVE = ((0.8, 0.92), (2.4, 1.08), (4.3, 1.0))
LOOKS_FROM_LOW = ((0.2, 0.92), (-0.2, 1.0), (0.0, 1.08))


class NetReader:
    def __init__(
        self, folder: Path = nets.SHIPPED, limits: nets.ConfidenceLimits | None = None
    ) -> None:
        self._net = nets.Net(folder / "reader.onnx")
        self._limits = limits or nets.ConfidenceLimits.stored_in(folder)

    def read(
        self, picture: Picture, spot: Spot, squeeze: Floats | None = None, way_up: float = 0.0
    ) -> Die:
        lens = np.eye(2) if squeeze is None else squeeze
        said = self._look(picture, spot, lens, way_up)
        if self._may_be_a_die(said):
            aimed = _aimed(spot, said, lens)
            if max(spot.apart(aimed), abs(math.log(aimed.edge / spot.edge))) > WELL_AIMED:
                said = self._look(picture, aimed, lens, way_up)
                aimed = _aimed(aimed, said, lens)
            spot = aimed
        if self._may_be_a_die(said) and _chances(said)[1:7].max() < self._limits.plain_face:
            # A die that is near the limit may be past it, so there is a margin.
            is_low = np.hypot(*said[:, nets.TILT].mean(0)) > 0.75 * nets.ANY_WAY_UP
            for turn, zoom in LOOKS_FROM_LOW if is_low else LOOKS_FROM_ABOVE:
                zoomed = Spot(spot.x, spot.y, spot.edge * zoom)
                said = np.vstack([said, self._look(picture, zoomed, lens, way_up + turn)])
        return self._die(picture, spot, said)

    def _look(self, picture: Picture, spot: Spot, lens: Floats, angle: float) -> Floats:
        """A row for the crop and one for its mirror image, both in the picture's directions.

        With the crop alone, half as many faces again are wrong at the same sureness.
        """
        axes = turned_axes(angle)
        crop = nets.crop(picture, spot, lens @ axes)
        said = self._net(nets.reader_input(np.array([crop, crop[:, ::-1]]))).reshape(2, -1)
        said[1, [nets.TILT.start, nets.OFFSET.start, nets.YAW.start + 1]] *= -1
        said[:, nets.TILT] = said[:, nets.TILT] @ axes.T
        said[:, nets.OFFSET] = said[:, nets.OFFSET] @ axes.T
        said[:, nets.YAW] = said[:, nets.YAW] @ turned_axes(4 * angle).T
        return said

    def _may_be_a_die(self, said: Floats) -> bool:
        return bool(1 - _chances(said)[nets.NOT_A_DIE] > self._limits.least_dieness)

    def _die(self, picture: Picture, spot: Spot, said: Floats) -> Die:
        chances = _chances(said)
        face = int(chances[1:7].argmax()) + 1
        mean = said.mean(0)
        across, down = mean[nets.TILT].tolist()
        cosine, sine = mean[nets.YAW].tolist()
        foreseen_error = math.exp(mean[nets.TILT_ERROR]) * nets.USUAL_TILT_ERROR
        return Die(
            spot,
            face,
            tilt=(across, down),
            tilt_error=foreseen_error * self._limits.tilt_scale,
            dieness=1 - float(chances[nets.NOT_A_DIE]),
            doubt=self._doubt(chances, face, spot, picture),
            cocked=(1 + math.tanh(mean[nets.COCKED] / 2)) / 2,
            yaw=math.atan2(sine, cosine) / 4,
            sureness=float(chances[face]),
        )

    def _doubt(self, chances: Floats, face: int, spot: Spot, picture: Picture) -> Message | None:
        height, width = picture.shape[:2]
        if min(spot.x, spot.y, width - spot.x, height - spot.y) < 0.45 * spot.edge:
            return OUT_OF_VIEW
        if chances[nets.COVERED] > chances[face]:
            return COVERED
        if chances[nets.NOT_A_DIE] > chances[face]:
            return MAY_BE_A_DIE
        if spot.edge < SMALLEST:
            return Message("doubts.too_small")
        side = round(spot.edge)
        if cv2.getRectSubPix(picture, (side, side), (spot.x, spot.y)).max() < DARKEST:
            return Message("doubts.too_dark")
        return UNCLEAR if chances[face] < self._limits.sure_face else None


def _aimed(spot: Spot, said: Floats, lens: Floats) -> Spot:
    mean = said.mean(0)
    across, down = (lens @ mean[nets.OFFSET] * spot.edge).tolist()
    return Spot(spot.x + across, spot.y + down, spot.edge * math.exp(mean[nets.SIZE]))


def _chances(said: Floats) -> Floats:
    """The chance of each class, as the mean of all the looks."""
    logits = said[:, : nets.CLASSES]
    odds = np.exp(logits - logits.max(1, keepdims=True))
    return np.asarray((odds / odds.sum(1, keepdims=True)).mean(0))
