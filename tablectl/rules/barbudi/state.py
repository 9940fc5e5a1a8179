"""A game of Barbudi. It is small, so each event carries the whole of it as its `game`."""

from dataclasses import dataclass, field

from tablectl.rules.codec import Json, decode, encode
from tablectl.rules.refusal import Refusal
from tablectl.rules.seats import right_of


@dataclass(frozen=True)
class Wager:
    """A cover or a side bet."""

    kind: str
    for_shooter: int
    for_fader: int
    amount: int


@dataclass(frozen=True)
class Barbudi:
    name: str = "barbudi"
    seats: tuple[int, ...] = ()
    phase: str = "draw"  # then "betting", "throwing" and, in a two-shot game, "choice"
    drawing: tuple[int, ...] = ()  # who is in this round of the draw
    drawn: dict[int, int] = field(default_factory=dict)
    shooter: int | None = None
    fader: int | None = None
    thrower: int | None = None
    stake: int | None = None
    two_shot: bool = False
    wagers: tuple[Wager, ...] = ()
    first_half: str | None = None  # its winner: "shooter" or "fader"

    @property
    def covered(self) -> int:
        return sum(wager.amount for wager in self.wagers if wager.kind == "cover")

    @property
    def to_draw(self) -> list[int]:
        return [player for player in self.drawing if player not in self.drawn]

    def roles(self) -> tuple[int, int]:
        """Shooter and fader, once the draw has named them."""
        if self.shooter and self.fader:
            return self.shooter, self.fader
        if len(self.seats) < 2:
            raise Refusal("not_now", "Barbudi takes two players or more; seat them first.")
        waiting = ", ".join(map(str, self.to_draw))
        raise Refusal("not_now", f"The draw comes first. Still to draw: {waiting}.")

    def new_round(self, shooter: int, fader: int | None = None) -> "Barbudi":
        fader = fader or right_of(shooter, self.seats)
        return Barbudi(
            seats=self.seats, phase="betting", shooter=shooter, fader=fader, thrower=shooter
        )

    def at_stake(self) -> str | None:
        if self.phase in ("throwing", "choice"):
            return "a round is under way"
        return "bets are up" if self.stake or self.wagers else None

    def after(self, kind: str, **details: object) -> Json:
        """The event that leaves the game as this."""
        return {"type": kind, **details, "game": encode(self)}

    def apply(self, event: Json) -> "Barbudi":
        return decode(Barbudi, event["game"])
