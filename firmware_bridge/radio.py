"""A thin layer over MicroPython's `bluetooth`. It knows nothing of dice.

aioble is not used, since it keeps only the latest notification and is not in every build.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

# These are MicroPython's numbers for Bluetooth events.
SCAN_RESULT = 5
CONNECTED = 7
DISCONNECTED = 8
SERVICE = 9
SERVICES_DONE = 10
CHARACTERISTIC = 11
CHARACTERISTICS_DONE = 12
DESCRIPTOR = 13
DESCRIPTORS_DONE = 14
WRITTEN = 17
NOTIFIED = 18
MTU_EXCHANGED = 21
ABOUT_A_LINK = tuple(range(CONNECTED, DESCRIPTORS_DONE + 1)) + (WRITTEN, NOTIFIED, MTU_EXCHANGED)

NOTIFY_SWITCH = 0x2902  # Writing to this descriptor turns a characteristic's notifications on.
MOST_LINKS = 3  # An ESP32's controller holds no more, though MicroPython allows four.
MTU = 128
CONNECT_MS = 3000
SET_UP_MS = 8000
MTU_MS = 1000
WINDOW_US = 30_000
MOST_WAITING_ADVERTS = 40


class _Link:
    def __init__(self, address: bytes, now: int) -> None:
        self.address = address
        self.began = now
        self.handle: int | None = None
        self.heard: list[tuple[int, Any]] = []  # These events came while it was being set up.
        self.steps: Iterator[None] | None = None  # It is None once the link is set up.
        self.notify = 0
        self.write = 0


class Radio:
    """An address is one byte for its type, and then its six bytes. Times are milliseconds."""

    def __init__(self, bluetooth: "Any", services: "Sequence[Sequence[str]]") -> None:
        self._uuid = bluetooth.UUID
        self._services = [[self._uuid(name) for name in service] for service in services]
        self._events: list[tuple[int, Any]] = []
        self._links: list[_Link] = []
        self._scan_us = 0
        self._now = 0
        self._missed_an_event = False
        self._ble = bluetooth.BLE()
        self._switch_on()

    def _switch_on(self) -> None:
        self._ble.active(True)
        self._ble.config(mtu=MTU)
        self._ble.irq(self._interrupt)

    @property
    def busy(self) -> bool:
        """One link is made at a time."""
        return any(link.steps for link in self._links)

    def _interrupt(self, event: int, data: "Any") -> None:
        try:
            self._keep(event, data)
        except Exception:  # noqa: BLE001 - MicroPython never again calls a handler that has raised.
            # The heap may be full, so nothing is allocated here. An advertisement will come again.
            if event != SCAN_RESULT:
                self._missed_an_event = True

    def _keep(self, event: int, data: "Any") -> None:
        """Copies the event's data, which MicroPython lends only for the length of this call."""
        has_room = len(self._events) < MOST_WAITING_ADVERTS
        if event in ABOUT_A_LINK or (event == SCAN_RESULT and has_room):
            kept = [
                bytes(value) if isinstance(value, memoryview) else value for value in data or ()
            ]
            if event in (SERVICE, CHARACTERISTIC, DESCRIPTOR):
                kept[-1] = self._uuid(data[-1])
            self._events.append((event, kept))

    def scan(self, eagerly: bool) -> None:
        if self.busy:
            self._set_scan(0)
        else:
            self._set_scan(WINDOW_US if eagerly else 5 * WINDOW_US)

    def _set_scan(self, interval_us: int) -> None:
        if interval_us != self._scan_us:
            try:
                self._scan_us = 0
                self._ble.gap_scan(None)
                if interval_us:
                    self._ble.gap_scan(0, interval_us, WINDOW_US, True)
                self._scan_us = interval_us
            except OSError:
                # An attempt to connect that we gave up is still running. The next step tries again.
                return

    def connect(self, address: bytes) -> None:
        link = _Link(address, self._now)
        link.steps = self._set_up(link)
        self._links.append(link)

    def disconnect(self, address: bytes) -> None:
        for link in self._links:
            if link.address == address:
                self._links.remove(link)
                self._disconnect_handle(link.handle)
                return

    def write(self, address: bytes, message: bytes, acknowledged: bool = True) -> None:
        for link in self._links:
            if link.address == address and not link.steps:
                try:
                    self._ble.gattc_write(link.handle, link.write, message, int(acknowledged))
                except OSError:
                    # Either the die will be asked again, or its link is about to end.
                    return

    def poll(self, now: int) -> list[tuple[str, bytes, bytes]]:
        """What has happened: `advert`, `ready`, `message` or `gone`, with an address and data."""
        self._now = now
        if self._missed_an_event:
            return self._start_again()
        news = []
        for _ in range(len(self._events)):
            news += self._news_of(*self._events.pop(0))
        for link in list(self._links):
            if link.steps:
                news += self._advance(link, link.steps)
        return news

    def _start_again(self) -> list[tuple[str, bytes, bytes]]:
        """What was missed may be a roll, or a link that we do not know of, so every link ends."""
        news = [("gone", link.address, b"") for link in self._links]
        self._ble.active(False)
        self._links = []
        self._events = []
        self._scan_us = 0
        self._missed_an_event = False
        self._switch_on()
        return news

    def _news_of(self, event: int, data: "Any") -> list[tuple[str, bytes, bytes]]:
        if event == SCAN_RESULT:
            return [("advert", bytes([data[0]]) + data[1], data[4])]
        for link in self._links:
            if event == CONNECTED and link.handle is None and link.address[1:] == data[2]:
                link.handle = data[0]
            if link.handle != data[0]:
                continue
            if event == DISCONNECTED:
                self._links.remove(link)
                return [("gone", link.address, b"")]
            if link.steps:
                link.heard.append((event, data[1:]))
            elif event == NOTIFIED and data[1] == link.notify:
                return [("message", link.address, data[2])]
            return []
        if event == CONNECTED:
            # We had given this link up. Left connected, the die would never advertise again.
            self._disconnect_handle(data[0])
        return []

    def _advance(self, link: _Link, steps: "Iterator[None]") -> list[tuple[str, bytes, bytes]]:
        try:
            next(steps)
            allowed_ms = CONNECT_MS + 500 if link.handle is None else SET_UP_MS
            if self._now - link.began < allowed_ms:
                return []
        except StopIteration:
            link.steps = None
            link.heard = []
            return [("ready", link.address, b"")]
        except (OSError, LookupError):  # A LookupError means that the device lacks the service.
            pass
        self.disconnect(link.address)
        return [("gone", link.address, b"")]

    def _set_up(self, link: _Link) -> "Iterator[None]":
        """Connects and turns notifications on. It yields whenever it must wait for the die."""

        def heard(wanted: int) -> "list[Any]":
            return [data for event, data in link.heard if event == wanted]

        def until(event: int, longest: int = SET_UP_MS) -> "Iterator[None]":
            deadline = self._now + longest
            while not heard(event) and self._now < deadline:
                yield

        ble = self._ble
        self._set_scan(0)
        ble.gap_connect(link.address[0], link.address[1:], CONNECT_MS)
        yield from until(CONNECTED)
        if not heard(MTU_EXCHANGED):
            # A die's identity is longer than the default MTU allows. The request fails harmlessly
            # if the die has already made its own.
            self._ignoring_errors(ble.gattc_exchange_mtu, link.handle)
            yield from until(MTU_EXCHANGED, MTU_MS)
        ble.gattc_discover_services(link.handle)
        yield from until(SERVICES_DONE)
        offered = [
            (found, known)
            for found in heard(SERVICE)
            for known in self._services
            if found[2] == known[0]
        ]
        service, uuids = offered[0]
        first, last, _ = service
        _, notify, write = uuids
        ble.gattc_discover_characteristics(link.handle, first, last)
        yield from until(CHARACTERISTICS_DONE)
        handles = {bytes(found[3]): found[1] for found in heard(CHARACTERISTIC)}
        link.notify = handles[bytes(notify)]
        link.write = handles[bytes(write)]
        ble.gattc_discover_descriptors(link.handle, link.notify, last)
        yield from until(DESCRIPTORS_DONE)
        switches = [
            handle for handle, uuid in heard(DESCRIPTOR) if uuid == self._uuid(NOTIFY_SWITCH)
        ]
        ble.gattc_write(link.handle, switches[0], b"\x01\x00", 1)
        yield from until(WRITTEN)

    def _disconnect_handle(self, handle: int | None) -> None:
        if handle is not None:
            self._ignoring_errors(self._ble.gap_disconnect, handle)

    def _ignoring_errors(self, action: "Any", handle: int | None) -> None:
        try:
            action(handle)
        except OSError:
            return
