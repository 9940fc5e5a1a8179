"""How long each electronic die's battery will last."""

from dataclasses import dataclass

MINUTES_A_PERCENT = 3.0  # A Pixels die is advertised to last five hours.
WOBBLE_PERCENT = 5  # A smaller change than this may be only the load on the battery.
MOST_DICE = 32


@dataclass
class _Discharge:
    began_at: float
    began_with: int
    lowest_at: float
    lowest: int


class Batteries:
    def __init__(self) -> None:
        self._drains: dict[str, _Discharge] = {}

    def note(self, die: str, percent: int, now: float) -> None:
        # The newest goes last, so that the first is the one to forget.
        drain = self._drains.pop(die, None)
        if drain is None or percent >= drain.lowest + WOBBLE_PERCENT:
            drain = _Discharge(now, percent, now, percent)
        elif percent < drain.lowest:
            drain.lowest = percent
            drain.lowest_at = now
        self._drains[die] = drain
        if len(self._drains) > MOST_DICE:
            del self._drains[next(iter(self._drains))]

    def minutes_left(self, die: str) -> int | None:
        """It is never more than the maker's figure, since a die that lay idle may now be played."""
        drain = self._drains.get(die)
        if drain is None:
            return None
        minutes_a_percent = MINUTES_A_PERCENT
        used = drain.began_with - drain.lowest
        if used >= WOBBLE_PERCENT:
            measured = (drain.lowest_at - drain.began_at) / 60 / used
            minutes_a_percent = min(minutes_a_percent, measured)
        return round(drain.lowest * minutes_a_percent)
