"""A strip on a WLED controller, which is sent each frame over the network by DDP."""

import socket
import struct
from collections.abc import Iterator
from contextlib import ExitStack, closing

from tablectl.devices.gpio import Header
from tablectl.devices.lamps.chain import Chain
from tablectl.devices.lamps.colours import Palette
from tablectl.devices.lamps.wled_watch import WledWatch
from tablectl.language.message import Message
from tablectl.rules.showing import Signals

# A packet opens with its flags, number, kind of data, destination, offset and length.
DDP_HEADER = struct.Struct(">BBBBIH")
VERSION_1 = 0x40
PUSH = 0x01  # This marks a frame's last packet, at which WLED shows it.
RGB_8_BITS = 0x0B
DISPLAY = 1
BYTES_A_PACKET = 1440  # That is 480 LEDs, and fits one Ethernet frame.
LAST_NUMBER = 15


class Wled:
    """`write` runs on the table's own thread, so all that could wait is left to `WledWatch`."""

    def __init__(self, chain: Chain, header: Header, stack: ExitStack) -> None:
        assert chain.address, "the config requires a host for this driver"
        # WLED has its own settings for the order of colours and for a white LED.
        self._palette = Palette(chain, "rgb")
        self._port = chain.address.port
        self._frames = 0
        self._watch: WledWatch | None = None
        if header.is_simulated:
            return  # Simulated rolls must not light a real table.
        self._socket = stack.enter_context(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
        self._socket.setblocking(False)
        self._watch = stack.enter_context(closing(WledWatch(chain.address, len(chain.lamps))))

    def write(self, lit: Signals, signals: Signals) -> Message | None:
        if self._watch is None:
            return None
        frame = b"".join(self._palette.leds(lit, signals))
        self._watch.brightest_frame = max(self._watch.brightest_frame, sum(frame))
        if ip := self._watch.send_to:
            number = self._frames % LAST_NUMBER + 1
            self._frames += 1
            try:
                for packet in _packets(frame, number):
                    self._socket.sendto(packet, (ip, self._port))
            except OSError as error:
                return Message("wled.cannot_send", host=ip, error=str(error))
        return self._watch.trouble


def _packets(frame: bytes, number: int) -> Iterator[bytes]:
    for offset in range(0, len(frame), BYTES_A_PACKET):
        data = frame[offset : offset + BYTES_A_PACKET]
        is_last = offset + len(data) == len(frame)
        flags = VERSION_1 | PUSH if is_last else VERSION_1
        yield DDP_HEADER.pack(flags, number, RGB_8_BITS, DISPLAY, offset, len(data)) + data
