"""What differs between a picture and an earlier one of the same view, whatever the light."""

import cv2
import numpy as np

from tablectl.vision.finder import Box
from tablectl.vision.nets import Picture, Spot

CHANGED = 20  # of 255, in any colour
SAME_PATTERN = 0.8  # correlation


def differs(one: Picture, other: Picture, threshold: float = CHANGED) -> Picture:
    blue, green, red = cv2.split(cv2.absdiff(one, other))
    return (cv2.max(cv2.max(blue, green), red) > threshold).view(np.uint8)


def in_the_light_of(reference: Picture, picture: Picture) -> Picture:
    """The picture with each colour scaled to match the reference overall."""
    ratios = (reference[::8, ::8] + 4.0) / (picture[::8, ::8] + 4.0)
    gains = np.median(ratios.reshape(-1, 3), 0)
    return cv2.transform(picture, np.diag(gains))


def changed_boxes(picture: Picture, empty: Picture) -> list[Box]:
    soft, soft_empty = cv2.blur(picture, (5, 5)), cv2.blur(empty, (5, 5))
    changed = differs(in_the_light_of(soft_empty, soft), soft_empty)
    _, _, stats, _ = cv2.connectedComponentsWithStats(
        cv2.dilate(changed, np.ones((15, 15), np.uint8))
    )
    return [Box(x, y, x + width, y + height) for x, y, width, height, _ in stats[1:].tolist()]


def was_there(spot: Spot, picture: Picture, earlier: Picture) -> bool:
    """Whether a die is only print, or was lying there already.

    A chip may hide part of a printed die, so one unchanged half of it is enough.
    """
    side = max(8, round(spot.edge * 0.9)) // 2 * 2
    now, then = (
        cv2.GaussianBlur(cv2.getRectSubPix(p, (side, side), (spot.x, spot.y)), (0, 0), side / 30)
        for p in (picture, earlier)
    )
    half = side // 2
    parts = np.s_[:half], np.s_[half:], np.s_[:, :half], np.s_[:, half:]
    return any(_alike(now[part], then[part]) for part in parts)


def _alike(now: Picture, then: Picture) -> bool:
    """The same pattern in the same colours, allowing for shadow."""
    if cv2.matchTemplate(now, then, cv2.TM_CCOEFF_NORMED)[0, 0] < SAME_PATTERN:
        return False
    ratios = (now.mean((0, 1)) + 8) / (then.mean((0, 1)) + 8)
    return bool(ratios.max() < 1.25 * ratios.min() and 0.5 < ratios.mean() < 1.5)
