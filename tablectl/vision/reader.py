"""Reads one die. It is sure only when several looks, turned and mirrored, agree."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tablectl.vision import nets
from tablectl.vision.nets import Picture, Spot

LOOKS = np.stack([nets.look_axes(n * 2.4, n % 2 == 1) for n in range(12)])  # no angle comes twice
FIRST, *FURTHER = np.split(LOOKS, 4)  # in threes, since OpenCV is slow to change its batch
WELL_AIMED = 0.12  # of an edge
HOPELESS = 0.03  # of being a die
BEYOND_DOUBT = 0.99  # if every first look is this sure, no further ones are taken
SURE_ON_AVERAGE = 0.85
RIVAL = 0.3  # no look may give another face this chance
SMALLEST = 14  # pixels to an edge
SURELY_A_DIE = 0.9
OUT_OF_VIEW = "a die is partly out of view"


@dataclass(frozen=True)
class Die:
    spot: Spot
    face: int  # the likeliest, sure or not
    tilt: tuple[float, float]  # the top face's normal, across and down the picture
    tilt_error: float  # how far out that is likely to be
    dieness: float  # how likely it is to be a die at all
    doubt: str | None


class Reader:
    def __init__(self) -> None:
        self._net = nets.Net("reader")

    def read(self, picture: Picture, spot: Spot, squeeze: NDArray[Any] | None = None) -> Die:
        """`squeeze` is what the lens does to the picture there."""
        lens = np.eye(2) if squeeze is None else squeeze
        said = self._look(picture, spot, FIRST, lens)
        off, grown = said[:, nets.OFFSET].mean(0), float(said[:, nets.SIZE].mean())
        dx, dy = (lens @ off * spot.edge).tolist()
        aimed = max(np.hypot(*off), abs(grown)) < WELL_AIMED
        if _chances(said)[:, nets.NOT_A_DIE].mean() < 1 - HOPELESS:
            spot = Spot(spot.x + dx, spot.y + dy, spot.edge * float(np.exp(grown)))
            if not aimed or _chances(said).min(0).max() < BEYOND_DOUBT:
                said = np.vstack([self._look(picture, spot, looks, lens) for looks in FURTHER])
        chances = _chances(said)
        face = int(chances.mean(0)[1:7].argmax()) + 1
        across, down = said[:, nets.TILT].mean(0).tolist()
        error = float(np.exp(said[:, nets.TILT_ERROR].mean())) * nets.USUAL_TILT_ERROR
        dieness = 1 - float(chances[:, nets.NOT_A_DIE].mean())
        return Die(spot, face, (across, down), error, dieness, _doubt(chances, face, spot, picture))

    def _look(
        self, picture: Picture, spot: Spot, looks: NDArray[Any], lens: NDArray[Any]
    ) -> NDArray[np.float32]:
        """A row for each look, with its directions turned back to the picture's."""
        crops = np.stack([nets.crop(picture, spot, lens @ axes) for axes in looks])
        said = self._net(nets.reader_input(crops)).reshape(len(looks), -1)
        for columns in nets.TILT, nets.OFFSET:
            said[:, columns] = np.einsum("nij,nj->ni", looks, said[:, columns])
        return said


def _chances(said: NDArray[np.float32]) -> NDArray[np.float32]:
    logits = said[:, : nets.CLASSES]
    odds = np.exp(logits - logits.max(1, keepdims=True))
    return np.asarray(odds / odds.sum(1, keepdims=True))


def _doubt(chances: NDArray[np.float32], face: int, spot: Spot, picture: Picture) -> str | None:
    mean, (height, width) = chances.mean(0), picture.shape[:2]
    if min(spot.x, spot.y, width - spot.x, height - spot.y) < 0.45 * spot.edge:
        return OUT_OF_VIEW
    if mean[nets.COVERED] > mean[face]:
        return "a die is partly covered"
    if mean[nets.NOT_A_DIE] > mean[face]:
        return "something in view may be a die"
    if spot.edge < SMALLEST:
        return "a die is too small to read"
    rivals = np.delete(chances[:, 1:7], face - 1, 1)
    if mean[face] < SURE_ON_AVERAGE or rivals.max() > RIVAL:
        return "a die's face is unclear"
    return None
