"""The host's end of the link: each report once, in order, with its true time. Does no I/O."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass

from firmware_bridge.framing import VERSION, Decoder, frame

ACK_EVERY_S = 0.25
TOKEN_LIFE_S = 1.0
STATUS_LIFE_S = 5.0
MOST_STATUSES = 32
NO_DIE = "-"


@dataclass(frozen=True)
class DieStatus:
    state: str  # linked, near, away or unfit
    battery: int | None  # per cent


@dataclass(frozen=True)
class Report:
    """Beside the bridge's kinds there are two of the host's: `gap` and `restart`."""

    kind: str
    die: str
    face: int
    at: float  # on the host's clock
    resume_point: str  # It is written boot:seq.


class HostLink:
    def __init__(self, resume_point: str = "") -> None:
        """`resume_point` is that of the last report that is already on record."""
        self.heard_at: float | None = None
        self.foreign_version: str | None = None
        self.gives_status = False
        self._statuses: dict[str, tuple[float, DieStatus]] = {}
        self._decoder = Decoder()
        self._recorded = resume_point
        self._boot, self._got, self._kept = "-", 0, 0
        self._announced = 0  # the highest seq that the bridge is known to have used
        self._tokens: dict[str, float] = {}
        self._ack_at = 0.0

    @property
    def noise(self) -> int:
        return self._decoder.noise

    @property
    def resume_point(self) -> str:
        return f"{self._boot}:{self._got}"

    def receive(self, data: bytes, now: float) -> list[Report]:
        reports = []
        for words in self._decoder.feed(data):
            match words:
                case [version, *_] if version != VERSION:
                    self.foreign_version = version
                case [_, boot, token, oldest, seq, age, kind, die, face, *more] if all(
                    word.isdigit() and len(word) <= 12 for word in (oldest, seq, age, face)
                ):
                    # A line that sat in a buffer understates its age; its token gives it away.
                    if now - self._tokens.get(token, -float("inf")) <= TOKEN_LIFE_S:
                        self.heard_at, self.foreign_version = now, None
                        reports += self._catch_up(boot, int(oldest), now - int(age) / 1000)
                        reports += self._take(int(seq), kind, die, int(face), now - int(age) / 1000)
                        if kind == "alive" and len(more) >= 3:
                            self._note_status(now, *more[:3])
                case _:
                    self._decoder.noise += 1
        return reports

    def _catch_up(self, boot: str, oldest: int, at: float) -> list[Report]:
        if boot != self._boot:
            owed = self._announced > self._got or oldest > 1
            kind = None if self._boot == "-" else "gap" if owed else "restart"
            self._boot, self._kept, self._announced = boot, 0, 0
            self._got = max(oldest - 1, self._seq_of(self._recorded))
        else:
            kind = "gap" if oldest > self._got + 1 else None
            self._got = max(self._got, oldest - 1)
        return [Report(kind, NO_DIE, 0, at, self.resume_point)] if kind else []

    def _take(self, seq: int, kind: str, die: str, face: int, at: float) -> list[Report]:
        """`alive` is passed on only when nothing is missing, so it vouches for the silence."""
        self._announced = max(self._announced, seq)
        if seq != self._got + (kind != "alive"):
            return []
        if kind != "alive":
            self._got, self._ack_at = seq, 0.0
        return [Report(kind, die, face, at, self.resume_point)]

    def _note_status(self, now: float, die: str, state: str, battery: str) -> None:
        self.gives_status = True
        status = DieStatus(state, int(battery) if battery.isdigit() else None)
        newest_last = [item for item in self._statuses.items() if item[0] != die.lower()]
        newest_last += [(die.lower(), (now, status))] if die != NO_DIE else []
        self._statuses = dict(newest_last[-MOST_STATUSES:])

    def dice(self, now: float) -> dict[str, DieStatus]:
        """The dice that the bridge has lately told of."""
        statuses = sorted(self._statuses.items())
        return {die: status for die, (at, status) in statuses if now - at < STATUS_LIFE_S}

    def keep(self, resume_point: str) -> None:
        """Lets the bridge forget reports up to here: a host that restarts will not need them."""
        self._kept = max(self._kept, self._seq_of(resume_point))

    def poll(self, now: float, enrolled: Collection[str] = ()) -> bytes:
        """What to write now."""
        if now < self._ack_at:
            return b""
        token, self._ack_at = secrets.token_hex(4), now + ACK_EVERY_S
        self._tokens = {t: at for t, at in self._tokens.items() if now - at <= TOKEN_LIFE_S}
        self._tokens[token] = now
        ack = frame("ack", token, self._boot, self._got, self._kept)
        return ack + frame("dice", *enrolled) if enrolled or self.gives_status else ack

    def _seq_of(self, resume_point: str) -> int:
        boot, _, seq = resume_point.rpartition(":")
        return int(seq) if boot == self._boot else 0
