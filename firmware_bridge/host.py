"""The host's end of the link: each report once, in order, with its true time. Does no I/O."""

import secrets
from dataclasses import dataclass

from firmware_bridge.framing import VERSION, Decoder, frame

ACK_EVERY_S = 0.25
TOKEN_LIFE_S = 1.0


@dataclass(frozen=True)
class Report:
    """Beside the bridge's kinds there are two of the host's: `gap` and `restart`."""

    kind: str
    die: str
    face: int
    at: float  # on the host's clock
    mark: str  # boot:seq


class HostLink:
    def __init__(self, resume: str = "") -> None:
        """`resume` is the mark of the last report that is already on record."""
        self.heard_at: float | None = None
        self.foreign_version: str | None = None
        self._decoder = Decoder()
        self._resume = resume
        self._boot, self._got, self._kept = "-", 0, 0
        self._tokens: dict[str, float] = {}
        self._ack_at = 0.0

    @property
    def noise(self) -> int:
        return self._decoder.noise

    @property
    def mark(self) -> str:
        return f"{self._boot}:{self._got}"

    def receive(self, data: bytes, now: float) -> list[Report]:
        reports = []
        for words in self._decoder.feed(data):
            match words:
                case [version, *_] if version != VERSION:
                    self.foreign_version = version
                case [_, boot, token, oldest, seq, age, kind, die, face, *_] if (
                    oldest + seq + age + face
                ).isdigit():
                    # A line that sat in a buffer understates its age; its token gives it away.
                    if now - self._tokens.get(token, -float("inf")) <= TOKEN_LIFE_S:
                        self.heard_at, self.foreign_version = now, None
                        reports += self._catch_up(boot, int(oldest), now - int(age) / 1000)
                        reports += self._take(int(seq), kind, die, int(face), now - int(age) / 1000)
                case _:
                    self._decoder.noise += 1
        return reports

    def _catch_up(self, boot: str, oldest: int, at: float) -> list[Report]:
        if boot != self._boot:
            kind = "restart" if self._boot != "-" else None
            self._boot, self._kept = boot, 0
            self._got = max(oldest - 1, self._seq_of(self._resume))
        else:
            kind = "gap" if oldest > self._got + 1 else None
            self._got = max(self._got, oldest - 1)
        return [Report(kind, "-", 0, at, self.mark)] if kind else []

    def _take(self, seq: int, kind: str, die: str, face: int, at: float) -> list[Report]:
        """`alive` is passed on only when nothing is missing, so it vouches for the silence."""
        if seq != self._got + (kind != "alive"):
            return []
        if kind != "alive":
            self._got, self._ack_at = seq, 0.0
        return [Report(kind, die, face, at, self.mark)]

    def keep(self, mark: str) -> None:
        """Lets the bridge forget reports up to `mark`: a host that restarts will not need them."""
        self._kept = max(self._kept, self._seq_of(mark))

    def poll(self, now: float) -> bytes:
        """What to write now."""
        if now < self._ack_at:
            return b""
        token, self._ack_at = secrets.token_hex(4), now + ACK_EVERY_S
        self._tokens = {t: at for t, at in self._tokens.items() if now - at <= TOKEN_LIFE_S}
        self._tokens[token] = now
        return frame("ack", token, self._boot, self._got, self._kept)

    def _seq_of(self, mark: str) -> int:
        boot, _, seq = mark.rpartition(":")
        return int(seq) if boot == self._boot else 0
