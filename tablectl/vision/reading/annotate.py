"""Pictures for people: what was read, and where."""

from collections.abc import Sequence

import cv2
import numpy as np

from tablectl.vision.pictures.picture import Picture
from tablectl.vision.reading.dice import Sighting

SURE = (90, 220, 70)
UNSURE = (0, 170, 255)
INK = (255, 255, 255)
PAPER = (24, 24, 24)
OVERVIEW_HEIGHT = 360
CLOSE_UP = 180
MOST_CLOSE_UPS = 6
FONT = cv2.FONT_HERSHEY_SIMPLEX


def annotated(picture: Picture, sighting: Sighting, caption: str) -> Picture:
    """The picture with its dice ringed, over a strip that bears the caption."""
    marked = _ringed(picture, sighting, max(1.0, 640 / picture.shape[1]))
    size = marked.shape[1] / 1500
    strip = np.full((round(56 * size), marked.shape[1], 3), PAPER, np.uint8)
    label(strip, caption, (14 * size, 38 * size), size, UNSURE if sighting.doubt else INK)
    return np.vstack([marked, strip])


def evidence(views: Sequence[tuple[Picture, Sighting]]) -> Picture:
    """Each view small, and beside it its dice large and unmarked, for the crew to read."""
    parts = []
    for picture, sighting in views:
        parts.append(_ringed(picture, sighting, OVERVIEW_HEIGHT / len(picture)))
        close_ups = []
        for die in sighting.dice[:MOST_CLOSE_UPS]:
            side = round(2.1 * die.spot.edge)
            patch = cv2.getRectSubPix(picture, (side, side), (die.spot.x, die.spot.y))
            large = cv2.resize(patch, (CLOSE_UP, CLOSE_UP), interpolation=cv2.INTER_CUBIC)
            corner = (CLOSE_UP - 1, CLOSE_UP - 1)
            close_ups.append(
                cv2.rectangle(large, (0, 0), corner, UNSURE if die.doubt else PAPER, 6)
            )
        if len(close_ups) % 2:
            close_ups.append(np.full((CLOSE_UP, CLOSE_UP, 3), PAPER, np.uint8))
        parts += [np.vstack(close_ups[n : n + 2]) for n in range(0, len(close_ups), 2)]
    return np.hstack(parts)


def jpeg(picture: Picture, quality: int = 80) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def label(
    picture: Picture, words: str, at: tuple[float, float], size: float, colour: Sequence[int]
) -> None:
    """Writing on a dark ground, so that it shows on any cloth."""
    x, y = map(round, at)
    weight = max(1, round(2 * size))
    (width, height), drop = cv2.getTextSize(words, FONT, size, weight)
    cv2.rectangle(
        picture, (x - 2, y - height - 2), (x + width + 2, y + drop // 2), PAPER, cv2.FILLED
    )
    cv2.putText(picture, words, (x, y), FONT, size, colour, weight, cv2.LINE_AA)


def _ringed(picture: Picture, sighting: Sighting, scale: float) -> Picture:
    size = (max(1, round(picture.shape[1] * scale)), max(1, round(len(picture) * scale)))
    marked = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    weight = max(0.55, max(size) / 1700)
    for die in sighting.dice:
        x, y, radius = (v * scale for v in (die.spot.x, die.spot.y, 0.85 * die.spot.edge + 4))
        colour = UNSURE if die.doubt else SURE
        cv2.circle(
            marked, (round(x), round(y)), round(radius), colour, round(3 * weight), cv2.LINE_AA
        )
        at = (x + 0.8 * radius, max(y - 0.8 * radius, 26 * weight))
        label(marked, "?" if die.doubt else str(die.face), at, weight, colour)
    return marked
