"""What the throw detector reports."""

from dataclasses import dataclass, field, replace

from tablectl.vision.frames import Frame
from tablectl.vision.recogniser import Sighting
from tablectl.vision.side import Side


@dataclass(frozen=True)
class Throw:
    sighting: Sighting
    began: float
    rested: float
    frame: Frame = field(repr=False, compare=False)
    too_few: bool = False  # and that is its only fault
    came_from: Side | None = None  # the side of the view that the dice flew in from

    def doubted(self, doubt: str) -> "Throw":
        return replace(self, sighting=Sighting(self.sighting.dice, doubt), too_few=False)


def too_few_dice(seen: int, wanted: int) -> str:
    return f"{'only one die' if seen == 1 else f'{seen} dice'} landed in view, not {wanted}"
