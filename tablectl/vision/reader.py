"""Reads one die. It is sure only when several looks, mirrored and slightly turned, agree."""

import math
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from tablectl.language.message import Message
from tablectl.vision import nets
from tablectl.vision.nets import Picture, Spot

# Looks go in pairs, since OpenCV is slow to change its batch. Only the overhead reader's are turned
# far, because in a low view it is the way up that tells a die's top from its sides.
FIRST_LOOKS = np.stack([nets.look_axes(0, False), nets.look_axes(0, True)])
TURNED_LOOKS = np.stack([nets.look_axes(0.15, False), nets.look_axes(-0.15, True)])
OTHER_WAYS_UP = np.stack([nets.look_axes(2.4, False), nets.look_axes(4.8, True)])

FROM_ABOVE = 0.65  # The sine of the angle between a die's top and the line of sight.
WELL_AIMED = 0.09  # Of an edge.
HOPELESS = 0.08  # Of being a die.
BEYOND_DOUBT = 0.97  # If every look is this sure, no further ones are taken.
SURE_ON_AVERAGE = 0.85
SECONDED = 0.4
LEAST_SURE = 0.65  # Of the face, counting the chance that it is no die against it.
RIVAL = 0.3  # No look may give another face this chance.
SURELY_A_DIE = 0.9
SMALLEST = 14  # Pixels to an edge.
DARKEST = 16  # Of 255, for the brightest part of a die.
COCKED = Message("doubts.cocked")
COVERED = Message("doubts.covered")
UNCLEAR = Message("doubts.unclear")
OUT_OF_VIEW = Message("doubts.out_of_view")


@dataclass(frozen=True)
class Die:
    spot: Spot
    face: int  # The likeliest, sure or not.
    tilt: tuple[float, float]  # The top face's normal, across and down the picture.
    tilt_error: float  # How far out that is likely to be.
    dieness: float  # How likely it is to be a die at all.
    doubt: Message | None
    cocked: float = 0.0  # How likely that is, from its shadow and what it leans on.


class Reader:
    def __init__(self) -> None:
        self._quick = _Eye("quick_reader", nets.QUICK_CROP)
        self._careful = _Eye("careful_reader", nets.CAREFUL_CROP)
        self._overhead = _Eye("overhead_reader", nets.OVERHEAD_CROP, nets.EDGES_IN_AN_OVERHEAD_CROP)

    def read(
        self, picture: Picture, spot: Spot, squeeze: NDArray[Any] | None = None, prior: float = 0.5
    ) -> Die:
        """`squeeze` is what the lens does there, and `prior` the finder's chance of a die."""
        lens = np.eye(2) if squeeze is None else squeeze
        said, spot = self._quick.aimed_look(picture, spot, lens)
        from_above = self._look_from_above(picture, spot, said, lens)
        if from_above is not None and _is_confirmed(said, from_above):
            deciding = from_above
        else:
            said = self._look_carefully(picture, spot, said, lens, prior)
            deciding = said
        chances = _chances(deciding)
        face = _likeliest_face(chances)
        pose = (said if from_above is None else from_above).mean(0)
        across, down = pose[nets.TILT].tolist()
        return Die(
            spot,
            face,
            tilt=(across, down),
            tilt_error=math.exp(pose[nets.TILT_ERROR]) * nets.USUAL_TILT_ERROR,
            dieness=_dieness(deciding),
            doubt=_doubt(chances, face, spot, picture),
            cocked=_chance(said[:, nets.COCKED].mean()),
        )

    def _look_from_above(
        self, picture: Picture, spot: Spot, said: NDArray[np.float32], lens: NDArray[Any]
    ) -> NDArray[np.float32] | None:
        """None if the die is seen from too low for the overhead reader, or is strange to it."""
        tilt = said[:, nets.TILT].mean(0)
        if np.hypot(*tilt) > FROM_ABOVE or _dieness(said) < SECONDED:
            return None
        across, down = (lens @ tilt * spot.edge / 2).tolist()
        top = Spot(spot.x + across, spot.y + down, spot.edge)
        seen, top = self._overhead.aimed_look(picture, top, lens)
        seen = np.vstack([seen, self._overhead.look(picture, top, OTHER_WAYS_UP, lens)])
        return seen if _dieness(seen) > SURELY_A_DIE else None

    def _look_carefully(
        self,
        picture: Picture,
        spot: Spot,
        said: NDArray[np.float32],
        lens: NDArray[Any],
        prior: float,
    ) -> NDArray[np.float32]:
        """Adds looks to those that have been taken, for as long as there is doubt."""
        for looks in FIRST_LOOKS, TURNED_LOOKS:
            if together(_dieness(said), prior) < HOPELESS or _is_beyond_doubt(said[-2:]):
                break
            said = np.vstack([said, self._careful.look(picture, spot, looks, lens)])
        return said


class _Eye:
    """One of the readers' networks."""

    def __init__(self, name: str, side: int, edges: float = nets.EDGES_IN_A_CROP) -> None:
        self._edges = edges
        self._net = nets.Net(name)
        self._side = side

    def aimed_look(
        self, picture: Picture, spot: Spot, lens: NDArray[Any]
    ) -> tuple[NDArray[np.float32], Spot]:
        """Looks again if the first look shows that the die is elsewhere. Says where it is."""
        said = self.look(picture, spot, FIRST_LOOKS, lens)
        if _dieness(said) < HOPELESS:
            return said, spot
        aimed = _aimed(spot, said, lens)
        if max(spot.apart(aimed), abs(math.log(aimed.edge / spot.edge))) > WELL_AIMED:
            said = self.look(picture, aimed, FIRST_LOOKS, lens)
            aimed = _aimed(aimed, said, lens)
        return said, aimed

    def look(
        self, picture: Picture, spot: Spot, looks: NDArray[Any], lens: NDArray[Any]
    ) -> NDArray[np.float32]:
        """A row for each look, with its directions turned back to the picture's."""
        first = nets.crop(picture, spot, lens @ looks[0], self._side, self._edges)
        if looks is FIRST_LOOKS:
            second = first[:, ::-1]  # To mirror a crop is quicker than to cut another.
        else:
            second = nets.crop(picture, spot, lens @ looks[1], self._side, self._edges)
        said = self._net(nets.reader_input(np.array([first, second]))).reshape(len(looks), -1)
        for row, axes in zip(said, looks, strict=True):
            row[nets.TILT] = axes @ row[nets.TILT]
            row[nets.OFFSET] = axes @ row[nets.OFFSET]
        return said


def together(one: float, other: float) -> float:
    """Two independent chances of the same thing, as one. Neither is ever quite certain."""
    one, other = (min(max(chance, 0.001), 0.999) for chance in (one, other))
    return one * other / (one * other + (1 - one) * (1 - other))


def _aimed(spot: Spot, said: NDArray[np.float32], lens: NDArray[Any]) -> Spot:
    mean = said.mean(0)
    across, down = (lens @ mean[nets.OFFSET] * spot.edge).tolist()
    return Spot(spot.x + across, spot.y + down, spot.edge * math.exp(mean[nets.SIZE]))


def _chance(logit: float) -> float:
    return (1 + math.tanh(logit / 2)) / 2


def _chances(said: NDArray[np.float32]) -> NDArray[np.float32]:
    logits = said[:, : nets.CLASSES]
    odds = np.exp(logits - logits.max(1, keepdims=True))
    return np.asarray(odds / odds.sum(1, keepdims=True))


def _dieness(said: NDArray[np.float32]) -> float:
    return 1 - fmean(_chances(said)[:, nets.NOT_A_DIE].tolist())


def _likeliest_face(chances: NDArray[np.float32]) -> int:
    return int(chances.mean(0)[1:7].argmax()) + 1


def _is_confirmed(quick: NDArray[np.float32], from_above: NDArray[np.float32]) -> bool:
    """The two learnt from different scenes, so they seldom make the same mistake."""
    face = _likeliest_face(_chances(from_above))
    return _is_beyond_doubt(from_above) and _chances(quick)[:, face].mean() > SECONDED


def _is_beyond_doubt(said: NDArray[np.float32]) -> bool:
    return bool(_chances(said)[:, 1:7].min(0).max() > BEYOND_DOUBT)


def _doubt(chances: NDArray[np.float32], face: int, spot: Spot, picture: Picture) -> Message | None:
    mean = chances.mean(0)
    height, width = picture.shape[:2]
    if min(spot.x, spot.y, width - spot.x, height - spot.y) < 0.45 * spot.edge:
        return OUT_OF_VIEW
    if mean[nets.COVERED] > mean[face]:
        return COVERED
    if mean[nets.NOT_A_DIE] > mean[face]:
        return Message("doubts.may_be_a_die")
    if spot.edge < SMALLEST:
        return Message("doubts.too_small")
    side = round(spot.edge)
    if cv2.getRectSubPix(picture, (side, side), (spot.x, spot.y)).max() < DARKEST:
        return Message("doubts.too_dark")
    rivals = np.delete(chances[:, 1:7], face - 1, 1)
    needed = max(LEAST_SURE, SURE_ON_AVERAGE * (1 - mean[nets.NOT_A_DIE]))
    if mean[face] < needed or rivals.max() > RIVAL:
        return UNCLEAR
    return None
