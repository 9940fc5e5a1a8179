"""What the throw detector reports."""

from dataclasses import dataclass, field, replace

from tablectl.language.message import Message
from tablectl.vision.pictures.frames import Frame
from tablectl.vision.reading.dice import Sighting
from tablectl.vision.view.side import Side


@dataclass(frozen=True)
class Throw:
    sighting: Sighting
    began: float
    rested: float
    frame: Frame = field(repr=False, compare=False)
    too_few: bool = False  # This is true only if the throw has no other fault.
    came_from: Side | None = None  # The dice flew in from this side of the view.

    def doubted(self, doubt: Message) -> "Throw":
        return replace(self, sighting=Sighting(self.sighting.dice, doubt), too_few=False)
