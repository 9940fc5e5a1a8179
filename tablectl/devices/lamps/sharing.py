"""One LED that stands for several lamps.

It is wired under their names joined by a plus, such as `pass + pass_odds`. From there on it is a
lamp like any other, so drivers know nothing of sharing, and the limit on flashing holds for it.
"""

from collections.abc import Iterable, Mapping, Sequence

from tablectl.rules.showing import Signal, Signals

# A win comes first, so that nobody goes unpaid. A steady lamp would hide the others, so it is last.
STRONGEST_FIRST = (Signal.WIN, Signal.LOSE, Signal.WAITING, Signal.POINT)


def shared_by(lamps: Iterable[str]) -> str:
    return " + ".join(dict.fromkeys(lamps))


def sharers_of(wired: str) -> list[str]:
    """The lamps that a wired name stands for. Most stand for only one."""
    return [lamp.strip() for lamp in wired.split("+")]


def with_shared(signals: Signals, shared: Mapping[str, Sequence[str]]) -> Signals:
    """Adds a signal for each shared LED, of which `shared` gives the name and the lamps."""
    added = {}
    for wired, lamps in shared.items():
        if wanted := [signals[lamp] for lamp in lamps if lamp in signals]:
            added[wired] = min(wanted, key=STRONGEST_FIRST.index)
    return signals | added
