"""What the throw detector reports."""

from dataclasses import dataclass, field, replace

from tablectl.vision.frames import Frame
from tablectl.vision.recogniser import Sighting
from tablectl.vision.side import Side

SAME_PLACE = 0.12  # edges


@dataclass(frozen=True)
class Throw:
    sighting: Sighting
    began: float
    rested: float
    frame: Frame = field(repr=False, compare=False)
    too_few: bool = False  # and that is its only fault
    came_from: Side | None = None  # the side of the view that the dice flew in from

    @property
    def surely_dice(self) -> bool:
        """A tossed chip can look a little like one."""
        return any(die.dieness > 0.9 for die in self.sighting.dice)

    def doubted(self, doubt: str) -> "Throw":
        return replace(self, sighting=Sighting(self.sighting.dice, doubt), too_few=False)

    def agrees(self, earlier: "Throw") -> bool:
        then, now = earlier.sighting, self.sighting
        return (then.doubt, then.faces) == (now.doubt, now.faces) and all(
            any(die.face == was.face and die.spot.apart(was.spot) < SAME_PLACE for was in then.dice)
            for die in now.dice
        )


def too_few_dice(seen: int, wanted: int) -> str:
    return f"{'only one die' if seen == 1 else f'{seen} dice'} landed in view, not {wanted}"
