"""What is known of one camera's view. Any of it may be missing."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from tablectl.language.message import Message
from tablectl.vision.pictures.frames import size_of
from tablectl.vision.pictures.picture import Picture
from tablectl.vision.teaching.lesson import Lesson, Teaching
from tablectl.vision.view.lens import Lens
from tablectl.vision.view.plane import Plane, Size
from tablectl.vision.view.side import Side

Zone = tuple[tuple[float, float], ...]  # These are a polygon's corners, in pixels.


@dataclass(frozen=True, eq=False)
class Profile:
    empty: Picture | None = None  # This is the view with no dice or chips.
    area: Zone | None = None  # Dice count here, or everywhere if it is None.
    ignored: tuple[Zone, ...] = ()
    overlap: tuple[Zone, ...] | None = None  # The other camera sees these too. None is unknown.
    edge: float | None = None  # A die's edge is this many pixels.
    plane: Plane | None = None
    lens: Lens | None = None
    throws_from: Side | None = None  # At a craps end, the dice fly in from this side.
    size: tuple[int, int] | None = None  # The zones were drawn on a picture this wide and high.
    teaching: Teaching = field(default_factory=Teaching)

    def in_play(self, x: float, y: float) -> bool:
        inside = self.area is None or _holds(self.area, x, y)
        return inside and not any(_holds(zone, x, y) for zone in self.ignored)

    def sees_alone(self, x: float, y: float) -> bool:
        return self.overlap is not None and not any(_holds(zone, x, y) for zone in self.overlap)

    def plane_for(self, size: Size) -> Plane | None:
        """How the cloth lies, as calibration or else teaching found it."""
        lesson = self._lesson_for(size)
        return self.plane or (lesson.plane if lesson else None)

    def edge_for(self, size: Size) -> float | None:
        lesson = self._lesson_for(size)
        # Patterns are for one set of dice, and others may still be thrown.
        return self.edge or (lesson.edge if lesson and not lesson.patterns else None)

    def _lesson_for(self, size: Size) -> Lesson | None:
        lesson = self.teaching.lesson
        return lesson if lesson and lesson.size == size else None

    def size_mismatch(self, size: tuple[int, int]) -> Message | None:
        """Why a picture of this width and height cannot be of this view, if it cannot."""
        width, height = size
        if self.empty is not None and size_of(self.empty) != size:
            empty_width, empty_height = size_of(self.empty)
            return Message(
                "health.wrong_size",
                width=width,
                height=height,
                empty_width=empty_width,
                empty_height=empty_height,
            )
        is_drawn_on = self.area or self.ignored or self.overlap or self.edge or self.plane
        if is_drawn_on and self.size is not None and self.size != size:
            drawn_width, drawn_height = self.size
            return Message(
                "profile.wrong_size",
                width=width,
                height=height,
                drawn_width=drawn_width,
                drawn_height=drawn_height,
            )
        return None


def _holds(zone: Zone, x: float, y: float) -> bool:
    return cv2.pointPolygonTest(np.array(zone, np.float32), (x, y), False) >= 0
