"""The colours that a house gives to its lamps' signals."""

import re
from typing import Annotated

from pydantic import BeforeValidator

from tablectl.config.table.values import ANY_CASE, ConfigSection
from tablectl.devices.lamps.patterns import LOOKS, Colour
from tablectl.rules.showing import Signal

NAMED = {
    "white": (255, 255, 255),
    "red": (255, 0, 0),
    "orange": (255, 70, 0),
    "amber": (255, 130, 0),
    "yellow": (255, 220, 0),
    "green": (0, 255, 0),
    "cyan": (0, 255, 255),
    "blue": (0, 0, 255),
    "purple": (140, 0, 255),
    "pink": (255, 40, 120),
}


def _colour(written: object) -> Colour:
    if isinstance(written, str) and written in NAMED:
        return NAMED[written]
    if not isinstance(written, str) or not re.fullmatch(r"#?[0-9a-f]{6}", written):
        raise ValueError(f'must be like "#ffd700", or one of {", ".join(NAMED)}')
    red, green, blue = bytes.fromhex(written.removeprefix("#"))
    if not (red or green or blue):
        raise ValueError("cannot be black, which would never show")
    return red, green, blue


def _colour_order(written: object) -> object:
    if not isinstance(written, str) or sorted(written) not in (sorted("rgb"), sorted("rgbw")):
        raise ValueError('must have r, g and b once each, and perhaps w, as in "grb" or "grbw"')
    return written


WrittenColour = Annotated[Colour, BeforeValidator(_colour), ANY_CASE]
ColourOrder = Annotated[str, BeforeValidator(_colour_order), ANY_CASE]


class ColoursConfig(ConfigSection):
    # These four are each like `#ffd700`, or else white, red, orange, amber, yellow, green, cyan,
    # blue, purple or pink.
    point: WrittenColour = LOOKS[Signal.POINT].colour
    win: WrittenColour = LOOKS[Signal.WIN].colour
    lose: WrittenColour = LOOKS[Signal.LOSE].colour
    waiting: WrittenColour = LOOKS[Signal.WAITING].colour

    @property
    def by_signal(self) -> dict[Signal, Colour]:
        return {Signal(signal): colour for signal, colour in self}
