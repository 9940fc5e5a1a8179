"""The colour of each LED along a strip, within its limits on brightness and current."""

from functools import lru_cache

from tablectl.devices.lamps.chain import Chain
from tablectl.devices.lamps.patterns import Colour
from tablectl.rules.showing import Signals

COLOUR_MA = 20  # Each colour of an LED draws this at full brightness.
IDLE_MA = 1  # The LED's own chip draws this, even when it is dark.


def in_order(colour: Colour, order: str) -> bytes:
    """One byte for each letter of `order`. A white LED takes over what all three colours share."""
    white = min(colour) if "w" in order else 0
    red, green, blue = (part - white for part in colour)
    parts = {"r": red, "g": green, "b": blue, "w": white}
    return bytes(parts[letter] for letter in order)


class Palette:
    """A roll waits for this, so it looks only at the lamps that have a signal."""

    def __init__(self, chain: Chain, order: str) -> None:
        self._chain = chain
        self._full = {signal: in_order(colour, order) for signal, colour in chain.colours.items()}
        self._dark = bytes(len(order))
        self._places: dict[str | None, list[int]] = {}
        for place, lamp in enumerate(chain.lamps):
            self._places.setdefault(lamp, []).append(place)

    def leds(self, lit: Signals, signals: Signals) -> list[bytes]:
        """Each LED's colour, from the first to the last, in the order that its chip takes."""
        level = self._level(signals)
        leds = [self._dark] * len(self._chain.lamps)
        for lamp, signal in lit.items():
            colour = _dimmed(self._full[signal], level)
            for place in self._places.get(lamp, ()):
                leds[place] = colour
        return leds

    def _level(self, signals: Signals) -> float:
        """Every flashing lamp counts as lit, or the steady ones would pulse along with them."""
        chain = self._chain
        all_parts = sum(
            sum(self._full[signal]) * len(self._places.get(lamp, ()))
            for lamp, signal in signals.items()
        )
        wanted_ma = all_parts / 255 * COLOUR_MA
        spare_ma = chain.max_milliamps - IDLE_MA * len(chain.lamps)
        return min(chain.brightness / 100, spare_ma / max(wanted_ma, 1))


@lru_cache
def _dimmed(parts: bytes, level: float) -> bytes:
    return bytes(int(part * level) for part in parts)
