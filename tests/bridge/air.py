"""MicroPython's `bluetooth` module, with scripted Pixels dice in range. It runs on MicroPython.

It is as strict as the real one: data is only lent to the handler, a notification is cut to the
MTU and needs a subscription, and one cannot scan while calling. It holds three links, as an ESP32
does, and a handler that raises is never called again.
"""

from struct import pack

OLD, NEW = 1_720_000_000, 1_740_000_000  # builds from before and after the states changed
A, B = "-b5a3-f393-e0a9-e50e24dcca9e", "-7a5a-43f2-a962-350c8edc9b5b"
NOTIFY, SWITCH, WRITE = 12, 13, 15  # handles


def UUID(value):  # noqa: N802
    return (
        (f"{value:04x}" if isinstance(value, int) else value).encode()
        if not isinstance(value, bytes)
        else value
    )


class Die:
    def __init__(self, number, later=True, built=NEW, kind=8, chunked=True):
        self.number, self.name, self.built, self.kind = number, f"{number:08x}", built, kind
        self.later, self.chunked = later, chunked
        self.address = pack("<IH", number, 0xC000)
        self.state, self.index, self.battery = 5 if built == NEW else 1, 0, 80
        self.in_range, self.deaf = True, False
        self.link, self.mtu, self.subscribed, self.air = None, 23, False, None
        self.lit, self.has_telemetry, self.streaming = False, True, False

    def adverts(self):
        maker = b"\x08\xff" + (b"\x39\x0d" if self.later else b"\xff\xff")
        status = bytes([21, 0, self.state, self.index, self.battery])
        return b"\x02\x01\x06" + maker + status, b"\x0b\x16\x0a\x18" + pack(
            "<II", self.number, self.built
        )

    def uuids(self):
        if self.later:
            return "a6b90001" + B, "a6b90002" + B, "a6b90003" + B
        return "6e400001" + A, "6e400001" + A, "6e400002" + A

    def does(self, state, index=None):
        self.state, self.index = state, self.index if index is None else index
        self.lit = True
        self.tell(bytes([3, state, self.index]))

    def feels(self, force, confidence):
        """One sample of the accelerometer, in g, and how squarely a face is up."""
        if self.streaming:
            parts = [round(1000 * part) for part in (force[0], force[1], force[2], confidence)]
            self.tell(pack("<Bhhhi", 4, *parts) + bytes(20))

    def tell(self, message):
        if self.subscribed and self.in_range:
            self.air.event(18, self.link, NOTIFY, memoryview(bytearray(message[: self.mtu - 3])))

    def asked(self, message):
        if message == b"\x21":
            self.tell(bytes([34, self.battery, 0]))
        elif message == b"\x01" and not self.deaf:
            self.tell(self.identity())
        elif message == bytes([59]):
            self.lit = False
        elif message[0] == 26 and len(message) == 4:
            self.streaming = self.has_telemetry and message[1] == 2

    def identity(self):
        if not self.chunked:
            fields = (2, 21, 0, self.kind, 0, self.number, 0, self.built)
            return pack("<BBBBIIHI", *fields) + bytes([self.state, self.index, self.battery, 0])
        version = pack("<BHIHHHH", 15, 0x100, self.built, 1, 1, 1, 1)
        about = pack("<BIBBBB", 9, self.number, 1, self.kind, 21, 0)
        status = bytes([5, self.battery, 0, self.state, self.index])
        return b"\x02" + version + about + b"\x02\x00" + b"\x07Pixel\x00" + status


class GoDie(Die):
    def adverts(self):
        return b"\x02\x01\x06\x0b\x09GoDice_1_K", b"\x11\x07" + bytes(16)


class NoMemory:
    """An event's data, at a moment when the heap is too full to copy it."""

    def __iter__(self):
        raise MemoryError


class Air:
    """Stands for both the module and its BLE object."""

    UUID = staticmethod(UUID)

    def __init__(self, *dice):
        self.dice, self.calls = list(dice), 0
        self.BLE = self.restart
        self.starves_at = None  # The next event of this kind finds the heap full.
        self.restart()

    def restart(self):
        self._pending, self._scanning, self._calling, self._mtu = [], False, None, 23
        self._handler = None
        for die in self.dice:
            die.link, die.subscribed, die.streaming = None, False, False
        return self

    def event(self, code, *data):
        self._pending.append((code, data))

    def tick(self, advertise=True):
        for die in self.dice:
            die.air = self
            if die.link is not None and not die.in_range:
                self.gap_disconnect(die.link)
            if die.link is None and die.in_range and self._scanning and advertise:
                for packet in die.adverts():
                    self.event(
                        5,
                        1,
                        memoryview(bytearray(die.address)),
                        0,
                        -60,
                        memoryview(bytearray(packet)),
                    )
            if self._calling == die.address:
                self._calling = None
                if die.in_range:
                    die.link, die.mtu = die.number % 1000, 23
                    self.event(7, die.link, 1, memoryview(bytearray(die.address)))
                else:
                    self.event(8, 65535, 255, memoryview(bytearray(6)))
        pending, self._pending = self._pending, []
        for code, data in pending:
            self._interrupt(code, data)
            for value in data:
                if isinstance(value, memoryview):
                    value[:] = bytes(len(value))

    def _interrupt(self, code, data):
        if code == self.starves_at:
            self.starves_at, data = None, NoMemory()
        try:
            if self._handler:
                self._handler(code, data)
        except Exception:  # noqa: BLE001
            self._handler = None

    def _die(self, link):
        for die in self.dice:
            if die.link == link:
                return die
        raise OSError(128)

    def active(self, on):
        if not on:
            self.restart()

    def config(self, mtu):
        self._mtu = mtu

    def irq(self, handler):
        self._handler = handler

    def gap_scan(self, duration, interval=0, window=0, active=False):
        if duration is not None and self._calling:
            raise OSError(16)
        self._scanning = duration == 0 and active and window <= interval

    def gap_connect(self, kind, address, duration):
        if self._scanning or self._calling or kind != 1:
            raise OSError(16)
        self.calls += 1
        if sum(die.link is not None for die in self.dice) >= 3:
            raise OSError(12)
        self._calling = bytes(address)

    def gap_disconnect(self, link):
        die = self._die(link)
        die.link, die.subscribed, die.streaming = None, False, False
        self.event(8, link, 1, memoryview(bytearray(die.address)))

    def gattc_exchange_mtu(self, link):
        self._die(link).mtu = min(self._mtu, 128)
        self.event(21, link, self._die(link).mtu)

    def gattc_discover_services(self, link):
        self.event(9, link, 1, 9, UUID(0x1800))
        self.event(9, link, 10, 16, UUID(self._die(link).uuids()[0]))
        self.event(10, link, 0)

    def gattc_discover_characteristics(self, link, first, last):
        _, notify, write = self._die(link).uuids()
        if (first, last) == (10, 16):
            self.event(11, link, 13, NOTIFY, 0x10, UUID(notify))
            self.event(11, link, 16, WRITE, 0x0C, UUID(write))
        self.event(12, link, 0)

    def gattc_discover_descriptors(self, link, first, last):
        for handle, uuid in (SWITCH, 0x2902), (14, 0x2803), (16, 0x2902):
            if first < handle <= last:
                self.event(13, link, handle, UUID(uuid))
        self.event(14, link, 0)

    def gattc_write(self, link, handle, data, mode):
        die = self._die(link)
        if mode == 1:
            self.event(17, link, handle, 0)
        if handle == SWITCH:
            die.subscribed = data == b"\x01\x00"
        elif handle == WRITE:
            die.asked(data)
