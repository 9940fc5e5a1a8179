"""How each signal looks. They differ in rhythm, for lamps of one colour and eyes that see few."""

from typing import NamedTuple

from tablectl.rules.showing import Signal, Signals

BETWEEN_FLASHES_S = 0.35  # More than three flashes a second can bring on a seizure.
Colour = tuple[int, int, int]  # These are red, green and blue, each from 0 to 255.


class LampLook(NamedTuple):
    colour: Colour  # A config may give another.
    rhythm: str  # Each beat has a character, which is `#` if the lamp is lit.


BEAT_S = 0.2
LOOKS = {
    Signal.POINT: LampLook((255, 255, 255), "#"),
    Signal.WIN: LampLook((0, 255, 0), "#########."),
    Signal.LOSE: LampLook((255, 0, 0), "#.#......."),
    Signal.WAITING: LampLook((255, 130, 0), "###..."),
}


class Flasher:
    """Lamps with one signal keep in step. However fast the signals change, no lamp flashes fast."""

    def __init__(self) -> None:
        self._signals: Signals = {}
        self._lit: Signals = {}
        self._signal_began: dict[str, float] = {}
        self._lamp_lit_at: dict[str, float] = {}

    def lit(self, signals: Signals, now: float) -> Signals:
        """The lamps that are alight at this moment."""
        for _, signal in signals.items() - self._signals.items():
            self._signal_began[signal] = now
        lit = {}
        for lamp, signal in signals.items():
            rhythm = LOOKS[signal].rhythm
            beat = int((now - self._signal_began[signal]) / BEAT_S)
            if rhythm[beat % len(rhythm)] != "#":
                continue
            if self._lit.get(lamp) != signal:
                if now - self._lamp_lit_at.get(lamp, -BETWEEN_FLASHES_S) < BETWEEN_FLASHES_S:
                    continue
                self._lamp_lit_at[lamp] = now
            lit[lamp] = signal
        self._signals = signals
        self._lit = lit
        return lit
