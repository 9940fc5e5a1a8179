"""Lamps that each have a GPIO pin of their own."""

from collections.abc import Mapping
from contextlib import ExitStack, closing

from tablectl.devices.gpio import Header
from tablectl.rules.showing import Signals


class Pins:
    def __init__(
        self, pins: Mapping[str, int], active_high: bool, header: Header, stack: ExitStack
    ) -> None:
        self._outputs = {
            lamp: stack.enter_context(closing(header.output(gpio, active_high)))
            for lamp, gpio in pins.items()
        }

    def write(self, lit: Signals, signals: Signals) -> None:
        # Lamps go off before others come on, so that the puck is never in two places.
        for lamp in sorted(self._outputs, key=lambda lamp: lamp in lit):
            self._outputs[lamp].value = lamp in lit
