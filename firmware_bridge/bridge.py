"""The firmware's logic: it shares its links among the enrolled dice, and reports them.

There can be more dice than links, and a die that has a link never sleeps. So a link goes to a die
that moves, and is taken from one that lies still, which is then followed as a spare.
"""

from firmware_bridge import pixels
from firmware_bridge.radio import MOST_LINKS, Radio
from firmware_bridge.sender import Sender
from firmware_bridge.spares import Spare

MOST_NEAR = 12
NEAR_MS = 10_000
FRESH_MS = 1500  # We connect to a die only while it is advertising.
ASK_AGAIN_MS = 700
IDENTIFY_MS = 4000
BATTERY_MS = 30_000
IGNORE_UNFIT_MS = 30_000
IN_PLAY_MS = 2500  # A die that moved this lately keeps its link, or may take another's.
IDLE_MS = 600_000  # A die that has lain still for this long is let go, so that it can sleep.


class _Near:
    """A die whose advertisements have been heard."""

    def __init__(self) -> None:
        self.name: str | None = None
        self.battery = 0
        self.pose = (0, 0)
        self.seen_at = 0
        self.unfit_until = 0


class _Connected:
    def __init__(self, name: str, now: int) -> None:
        self.die = pixels.PixelsDie(name)
        self.ready_at: int | None = None
        self.ask_at = 0
        self.moved_at = now


class Bridge:
    """Times are milliseconds on any clock that does not wrap."""

    def __init__(self, boot: str, radio: Radio) -> None:
        self._sender = Sender(boot)
        self._radio = radio
        self._near: dict[bytes, _Near] = {}
        self._connected: dict[bytes, _Connected] = {}
        self._spares: dict[str, Spare] = {}

    def step(self, now: int, received: bytes) -> bytes:
        """Takes what the host has sent, and returns what to send it."""
        self._sender.receive(received)
        enrolled = self._sender.enrolled
        self._spares = {name: spare for name, spare in self._spares.items() if name in enrolled}
        for news, address, data in self._radio.poll(now):
            connected = self._connected.get(address)
            if news == "advert":
                self._take_advert(now, address, data)
            elif connected and news == "ready":
                connected.ready_at = now
            elif connected and news == "message":
                self._take_message(now, address, connected, data)
            elif connected:
                self._drop(now, address)
        for address, connected in list(self._connected.items()):
            self._keep_up(now, address, connected)
        self._share_links(now)
        self._sender.statuses = self._statuses(now)
        return self._sender.poll(now)

    def _take_advert(self, now: int, address: bytes, packet: bytes) -> None:
        status, name = pixels.advertised(packet)
        if status:
            if address not in self._near and len(self._near) >= MOST_NEAR:
                self._forget_one_near()
            near = self._near.setdefault(address, _Near())
            near.pose, near.battery = status
            near.seen_at = now
            if near.name and near.name in self._spares:
                self._spares[near.name].battery = near.battery
                self._follow_spare(now, near.name, near.pose)
        if name and address in self._near:
            self._near[address].name = name

    def _forget_one_near(self) -> None:
        """Another table's dice must not crowd out our own."""

        def worth(address: bytes) -> tuple[bool, int]:
            near = self._near[address]
            return near.name in self._sender.enrolled, near.seen_at

        del self._near[min(self._near, key=worth)]

    def _follow_spare(self, now: int, name: str, pose: tuple[int, int]) -> None:
        for kind in self._spares[name].hear(now, pose):
            self._sender.report(now, kind, name)

    def _take_message(self, now: int, address: bytes, connected: _Connected, data: bytes) -> None:
        die = connected.die
        for kind, face in die.hear(data):
            connected.moved_at = now
            if kind == "found" and die.name in self._spares:
                # A spare was never out of touch, so the host has no throw to ask about.
                self._follow_spare(now, die.name, die.pose)
                del self._spares[die.name]
            else:
                self._sender.report(now, kind, die.name, face)
        while die.replies:
            self._radio.write(address, die.replies.pop(0), acknowledged=False)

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
        elif _still_for(now, connected) > IDLE_MS:
            self._let_go(address)
        elif ready_at is not None and now >= connected.ask_at:
            self._radio.write(address, pixels.ASK_BATTERY if die.known else pixels.WHO_ARE_YOU)
            connected.ask_at = now + (BATTERY_MS if die.known else ASK_AGAIN_MS)

    def _drop(self, now: int, address: bytes) -> None:
        die = self._connected.pop(address).die
        if die.known:
            self._sender.report(now, "lost", die.name)

    def _let_go(self, address: bytes) -> None:
        die = self._connected.pop(address).die
        self._radio.disconnect(address)
        self._spares[die.name] = Spare(die.pose, die.battery)

    def _share_links(self, now: int) -> None:
        linked = [connected.die.name for connected in self._connected.values()]
        missing = [name for name in self._sender.enrolled if name not in linked]
        for address, near in self._near.items():
            in_reach = now - near.seen_at < FRESH_MS and now >= near.unfit_until
            if in_reach and near.name and near.name in missing and not self._radio.busy:
                self._offer_link(now, address, near.name)
        self._radio.scan(eagerly=bool(missing))

    def _offer_link(self, now: int, address: bytes, name: str) -> None:
        spare = self._spares.get(name)
        if spare and (spare.moved_at is None or now - spare.moved_at > IN_PLAY_MS):
            return
        if len(self._connected) < MOST_LINKS:
            self._connected[address] = _Connected(name, now)
            self._radio.connect(address)
        elif spare:
            stillest = max(self._connected, key=lambda at: _still_for(now, self._connected[at]))
            if _still_for(now, self._connected[stillest]) > IN_PLAY_MS:
                self._let_go(stillest)
        else:
            near = self._near[address]
            self._spares[name] = Spare(near.pose, near.battery)

    def _statuses(self, now: int) -> list[str]:
        # Some builds of MicroPython have no `dict.fromkeys`.
        statuses = {name: "away -" for name in self._sender.enrolled}  # noqa: C420
        for name, spare in self._spares.items():
            statuses[name] = f"asleep {spare.battery}"
        for near in self._near.values():
            if near.name and now - near.seen_at < NEAR_MS:
                state = "spare" if near.name in self._spares else "near"
                state = "unfit" if now < near.unfit_until else state
                statuses[near.name] = f"{state} {near.battery}"
        for connected in self._connected.values():
            if connected.die.known:
                statuses[connected.die.name] = f"linked {connected.die.battery}"
        return [f"{name} {statuses[name]}" for name in sorted(statuses)] or ["- none -"]


def _still_for(now: int, connected: _Connected) -> int:
    die = connected.die
    return now - connected.moved_at if die.known and not die.moving else 0
