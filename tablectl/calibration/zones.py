"""Parts of the view, as an installer gives them: typed, or marked out with dice."""

import re

import cv2
import numpy as np

from tablectl.vision.pictures.picture import Picture
from tablectl.vision.reading.recogniser import Recogniser
from tablectl.vision.view.profile import Profile, Zone

NUMBER = r"\s*(\d+(?:\.\d+)?)\s*%?\s*"
RECTANGLE = re.compile(",".join([NUMBER] * 4))


def typed_zone(text: str, empty: Picture) -> Zone | None:
    """Reads LEFT,TOP,RIGHT,BOTTOM in per cent. Returns None if the text is not of that form."""
    match = RECTANGLE.fullmatch(text)
    if not match:
        return None
    left, top, right, bottom = map(float, match.groups())
    if not (left < right <= 100 and top < bottom <= 100):
        raise ValueError(f"{text} must be LEFT,TOP,RIGHT,BOTTOM, in that order, from 0 to 100")
    height, width = empty.shape[:2]
    corners = (left, top), (right, top), (right, bottom), (left, bottom)
    return tuple((x * width / 100, y * height / 100) for x, y in corners)


def marked_zone(picture: Picture, view: Profile) -> Zone | None:
    """Returns what the dice in a picture enclose, themselves included, or None with no dice."""
    spots = [die.spot for die in Recogniser(view).read(picture).dice]
    if not spots:
        return None
    if len(spots) < 3:
        raise ValueError(
            f"a zone needs dice at three or more corners, and only {len(spots)} showed"
        )
    around = [
        (spot.x + across * spot.edge, spot.y + down * spot.edge)
        for spot in spots
        for across in (-1, 1)
        for down in (-1, 1)
    ]
    hull = cv2.convexHull(np.array(around, np.float32)).reshape(-1, 2)
    return tuple((round(x), round(y)) for x, y in hull.tolist())


def share_of_view(zone: Zone, empty: Picture) -> float:
    height, width = empty.shape[:2]
    return min(1.0, cv2.contourArea(np.array(zone, np.float32)) / (width * height))
