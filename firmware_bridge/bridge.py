"""The firmware's logic: it connects to the dice that the host has enrolled, and reports them."""

from firmware_bridge import pixels
from firmware_bridge.radio import Radio
from firmware_bridge.sender import Sender

MOST_LINKS = 4  # An ESP32 can hold no more.
MOST_NEAR = 12
NEAR_MS = 10_000
FRESH_MS = 1500  # We connect to a die only while it is advertising.
ASK_AGAIN_MS = 700
IDENTIFY_MS = 4000
BATTERY_MS = 30_000
IGNORE_UNFIT_MS = 30_000


class _Near:
    """A die whose advertisements have been heard."""

    def __init__(self) -> None:
        self.name: str | None = None
        self.battery = 0
        self.seen_at = 0
        self.unfit_until = 0


class _Connected:
    def __init__(self, name: str) -> None:
        self.die = pixels.Die(name)
        self.ready_at: int | None = None
        self.ask_at = 0


class Bridge:
    """Times are milliseconds on any clock that does not wrap."""

    def __init__(self, boot: str, radio: Radio) -> None:
        self._sender = Sender(boot)
        self._radio = radio
        self._near: dict[bytes, _Near] = {}
        self._connected: dict[bytes, _Connected] = {}

    def step(self, now: int, received: bytes) -> bytes:
        """Takes what the host has sent, and returns what to send it."""
        self._sender.receive(received)
        for news, address, data in self._radio.poll(now):
            connected = self._connected.get(address)
            if news == "advert":
                self._take_advert(now, address, data)
            elif connected and news == "ready":
                connected.ready_at = now
            elif connected and news == "message":
                for kind, face in connected.die.hear(data):
                    self._sender.report(now, kind, connected.die.name, face)
            elif connected:
                self._drop(now, address)
        for address, connected in list(self._connected.items()):
            self._keep_up(now, address, connected)
        self._connect_to_missing(now)
        self._sender.statuses = self._statuses(now)
        return self._sender.poll(now)

    def _take_advert(self, now: int, address: bytes, packet: bytes) -> None:
        battery, name = pixels.advertised(packet)
        if battery is not None:
            if address not in self._near and len(self._near) >= MOST_NEAR:
                del self._near[min(self._near, key=lambda other: self._near[other].seen_at)]
            near = self._near.setdefault(address, _Near())
            near.battery = battery
            near.seen_at = now
        if name and address in self._near:
            self._near[address].name = name

    def _keep_up(self, now: int, address: bytes, connected: _Connected) -> None:
        """Drops a die that is no longer wanted, or asks it for its identity or its battery."""
        die = connected.die
        ready_at = connected.ready_at
        if die.unfit and address in self._near:
            self._near[address].unfit_until = now + IGNORE_UNFIT_MS
        silent = ready_at is not None and not die.known and now - ready_at > IDENTIFY_MS
        if die.unfit or silent or die.name not in self._sender.enrolled:
            self._radio.disconnect(address)
            self._drop(now, address)
        elif ready_at is not None and now >= connected.ask_at:
            self._radio.write(address, pixels.ASK_BATTERY if die.known else pixels.WHO_ARE_YOU)
            connected.ask_at = now + (BATTERY_MS if die.known else ASK_AGAIN_MS)

    def _drop(self, now: int, address: bytes) -> None:
        die = self._connected.pop(address).die
        if die.known:
            self._sender.report(now, "lost", die.name)

    def _connect_to_missing(self, now: int) -> None:
        linked = [connected.die.name for connected in self._connected.values()]
        missing = [name for name in self._sender.enrolled if name not in linked]
        for address, near in self._near.items():
            radio_is_free = not self._radio.busy and len(linked) < MOST_LINKS
            in_reach = now - near.seen_at < FRESH_MS and now >= near.unfit_until
            if radio_is_free and in_reach and near.name and near.name in missing:
                self._connected[address] = _Connected(near.name)
                self._radio.connect(address)
        self._radio.scan(eagerly=bool(missing))

    def _statuses(self, now: int) -> list[str]:
        # Some builds of MicroPython have no `dict.fromkeys`.
        statuses = {name: "away -" for name in self._sender.enrolled}  # noqa: C420
        for near in self._near.values():
            if near.name and now - near.seen_at < NEAR_MS:
                state = "unfit" if now < near.unfit_until else "near"
                statuses[near.name] = f"{state} {near.battery}"
        for connected in self._connected.values():
            if connected.die.known:
                statuses[connected.die.name] = f"linked {connected.die.battery}"
        return [f"{name} {statuses[name]}" for name in sorted(statuses)] or ["- none -"]
