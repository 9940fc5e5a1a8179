"""Tells a die's reflection from a die. One long wall of a craps table is a mirror.

A reflection shows the same face, and lies just as flat. What gives it away is the foot of the
mirror: a long straight line, halfway between the two and square to the way from one to the other.
"""

import math
from collections.abc import Sequence
from itertools import permutations

import cv2
import numpy as np

from tablectl.vision.pictures.picture import Floats, Picture, same_size, turned_axes
from tablectl.vision.reading.dice import Die

# These are in edges of a die.
MIRROR_HEIGHT = 14
FOOT_LENGTH = 14  # The foot must run this far on one side or the other.
FOOT_STRAYS = 0.7  # It may be this far from halfway, as a mirror has a frame and a thickness.
SAMPLES_TO_AN_EDGE = 6
# These are angles, in radians. Perspective turns the foot a little.
FOOT_TURNS = np.linspace(-0.2, 0.2, 21)
YAWS_DIFFER = math.radians(20)
LEAST_STEP = 0.06  # Along the foot, the light changes by at least this share.


def reflections(dice: Sequence[Die], picture: Picture) -> list[Die]:
    return [image for die, image in permutations(dice, 2) if _is_reflected(die, image, picture)]


def _is_reflected(die: Die, image: Die, picture: Picture) -> bool:
    is_alike = die.face == image.face or bool(die.doubt) != bool(image.doubt)
    if not (is_alike and same_size(die.spot.edge, image.spot.edge, within=1.3)):
        return False
    heading = math.atan2(image.spot.y - die.spot.y, image.spot.x - die.spot.x)
    yaws_differ = math.remainder(die.yaw + image.yaw - 2 * heading, math.pi / 2)
    if abs(yaws_differ) > YAWS_DIFFER or not _could_show(die, image, heading):
        return False
    middle = np.array([die.spot.x + image.spot.x, die.spot.y + image.spot.y]) / 2
    return _boldest_line(picture, middle, heading, die.spot.edge) > LEAST_STEP


def _could_show(die: Die, image: Die, heading: float) -> bool:
    """A camera sees into a mirror only by looking toward it, and no further than its top allows."""
    tilt = np.add(die.tilt, image.tilt) / 2
    toward = float(tilt @ (math.cos(heading), math.sin(heading)))
    if toward <= 0:
        return False
    steepest = min(toward + 2 * (die.tilt_error + image.tilt_error), 0.9)
    furthest_shown = MIRROR_HEIGHT * math.tan(math.asin(steepest))
    return die.spot.apart(image.spot) / 2 < furthest_shown


def _boldest_line(picture: Picture, middle: Floats, heading: float, edge: float) -> float:
    """The greatest change of light that holds along most of a line there.

    For each turn of the line there is a strip of the picture, whose rows cross it.
    """
    rows = np.arange(-FOOT_LENGTH, FOOT_LENGTH, 0.5)
    columns = np.arange(-FOOT_STRAYS - 0.25, FOOT_STRAYS + 0.25, 1 / SAMPLES_TO_AN_EDGE)
    across = columns + FOOT_TURNS[:, None, None] * rows[:, None]
    places = np.stack(np.broadcast_arrays(across, rows[:, None]), -1).reshape(-1, len(columns), 2)
    places = (middle + edge * places @ turned_axes(heading).T).astype(np.float32)
    strips = cv2.remap(picture, places, None, cv2.INTER_LINEAR)
    light = np.log(strips.sum(2) + 30.0).reshape(len(FOOT_TURNS), len(rows), -1)
    steps = light[..., 2:] - light[..., :-2]
    # The mirror may end near the die, and chips and hands hide parts of its foot.
    halves = steps.reshape(2 * len(FOOT_TURNS), len(rows) // 2, -1)
    least, most = np.percentile(halves, [25, 75], axis=1)
    return float(max(least.max(), -most.min()))
