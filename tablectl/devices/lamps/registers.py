"""Shift registers on the SPI bus, whose select line is their latch."""

import math
from contextlib import ExitStack, closing

from tablectl.devices.gpio import Header
from tablectl.devices.lamps.chain import Chain
from tablectl.language.message import Message
from tablectl.rules.showing import Signal, Signals

HERTZ = 1_000_000
OUTPUTS_A_CHIP = 8
MOST_NEEDED_FIRST = (Signal.POINT, Signal.WAITING, Signal.WIN, Signal.LOSE)


class Registers:
    def __init__(self, chain: Chain, header: Header, stack: ExitStack) -> None:
        self._chain = chain
        self._bus = stack.enter_context(closing(header.spi(HERTZ)))
        # They power up holding anything, so they are cleared before they are enabled.
        self.write({}, {})
        if chain.enable_pin is not None:
            enable = header.output(chain.enable_pin, active_high=False)
            stack.callback(enable.close)
            enable.value = True

    def write(self, lit: Signals, signals: Signals) -> Message | None:
        """An output cannot be dimmed, so past the cap on current the least needed stay dark."""
        chain = self._chain
        wanted = {
            output: lamp for output, lamp in enumerate(chain.lamps) if lamp and lamp in signals
        }
        by_need = sorted(
            wanted, key=lambda output: MOST_NEEDED_FIRST.index(signals[wanted[output]])
        )
        most = chain.max_milliamps // chain.milliamps_each
        bits = sum(1 << output for output in by_need[:most] if wanted[output] in lit)
        chips = math.ceil(len(chain.lamps) / OUTPUTS_A_CHIP)
        self._bus.write(bits.to_bytes(chips, "big"))
        if len(wanted) > most:
            return Message("health.outputs_dark", count=len(wanted) - most)
        return None
