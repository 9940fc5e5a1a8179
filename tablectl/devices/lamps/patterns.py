"""How each signal looks. They differ in rhythm, for lamps of one colour and eyes that see few."""

from typing import NamedTuple

from tablectl.table.showing.signals import LOSE, POINT, WAITING, WIN, Signals

SOONEST_S = 0.35  # from one flash to the next: more than three a second can bring on a seizure


class Look(NamedTuple):
    colour: tuple[int, int, int]  # red, green, blue
    rhythm: str  # a character to each beat, and `#` for lit


BEAT_S = 0.2
LOOKS = {
    POINT: Look((255, 255, 255), "#"),
    WIN: Look((0, 255, 0), "#########."),
    LOSE: Look((255, 0, 0), "#.#......."),
    WAITING: Look((255, 130, 0), "###..."),
}


class Flasher:
    """Lamps with one signal keep in step. However fast the signals change, no lamp flashes fast."""

    def __init__(self) -> None:
        self._signals: Signals = {}
        self._lit: Signals = {}
        self._began: dict[str, float] = {}  # by signal
        self._lit_at: dict[str, float] = {}  # by lamp

    def lit(self, signals: Signals, now: float) -> Signals:
        """The lamps that are alight at this moment."""
        for _, signal in signals.items() - self._signals.items():
            self._began[signal] = now
        lit = {}
        for lamp, signal in signals.items():
            rhythm = LOOKS[signal].rhythm
            if rhythm[int((now - self._began[signal]) / BEAT_S) % len(rhythm)] != "#":
                continue
            if self._lit.get(lamp) != signal:
                if now - self._lit_at.get(lamp, -SOONEST_S) < SOONEST_S:
                    continue
                self._lit_at[lamp] = now
            lit[lamp] = signal
        self._signals, self._lit = signals, lit
        return lit
