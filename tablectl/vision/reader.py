"""Reads one die. It is sure only when eight looks, turned and mirrored, agree."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tablectl.vision import nets
from tablectl.vision.nets import Picture, Spot

LOOKS = np.stack([nets.look_axes(n * np.pi / 4 + 0.2, n % 2 == 1) for n in range(8)])
SURE_ON_AVERAGE = 0.95
SURE_AT_WORST = 0.7


@dataclass(frozen=True)
class Die:
    spot: Spot
    face: int  # the likeliest, sure or not
    tilt: tuple[float, float]  # the top face's normal, across and down the picture
    dieness: float  # how likely it is to be a die at all
    doubt: str | None


class Reader:
    def __init__(self) -> None:
        self._net = nets.Net("reader")

    def read(self, picture: Picture, spot: Spot) -> Die:
        _, _, spot = self._look(picture, spot, LOOKS[:2])  # only to centre and size the crop
        chances, tilt, _ = self._look(picture, spot, LOOKS)
        mean = chances.mean(0)
        face = int(mean[1:7].argmax()) + 1
        height, width = picture.shape[:2]
        doubt = None
        if min(spot.x, spot.y, width - spot.x, height - spot.y) < 0.45 * spot.edge:
            doubt = "a die is partly out of view"
        elif mean[nets.COVERED] > mean[face]:
            doubt = "a die is partly covered"
        elif mean[nets.NOT_A_DIE] > mean[face]:
            doubt = "something in view may be a die"
        elif mean[face] < SURE_ON_AVERAGE or chances[:, face].min() < SURE_AT_WORST:
            doubt = "a die's face is unclear"
        return Die(spot, face, tilt, 1 - float(mean[nets.NOT_A_DIE]), doubt)

    def _look(
        self, picture: Picture, spot: Spot, looks: NDArray[np.float64]
    ) -> tuple[NDArray[np.float32], tuple[float, float], Spot]:
        """Each look's chances by class; and over all looks, the tilt and a better spot."""
        crops = np.stack([nets.crop(picture, spot, axes) for axes in looks])
        said = self._net(nets.reader_input(crops)).reshape(len(looks), -1)
        logits, geometry = said[:, : nets.CLASSES], said[:, nets.CLASSES :]
        odds = np.exp(logits - logits.max(1, keepdims=True))
        tilt = np.einsum("nij,nj->i", looks, geometry[:, 0:2]) / len(looks)
        dx, dy = np.einsum("nij,nj->i", looks, geometry[:, 2:4]) / len(looks) * spot.edge
        better = Spot(spot.x + dx, spot.y + dy, spot.edge * float(np.exp(geometry[:, 4].mean())))
        return odds / odds.sum(1, keepdims=True), (float(tilt[0]), float(tilt[1])), better
