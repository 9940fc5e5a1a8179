"""The host's end of the link. It gives each report once, in order, with its true time.

It does no I/O.
"""

import secrets
from collections.abc import Collection
from dataclasses import dataclass

from firmware_bridge.framing import VERSION, Decoder, frame

ACK_EVERY_S = 0.25
TOKEN_LIFE_S = 1.0
STATUS_LIFE_S = 5.0
MOST_STATUSES = 32
MOST_DIGITS = 12
NO_DIE = "-"
NO_TOKEN = "0"  # A bridge sends this from its start until it first hears a host.


@dataclass(frozen=True)
class DieStatus:
    state: str  # It is "linked", "spare", "asleep", "near", "away" or "unfit".
    battery: int | None  # It is in per cent.


@dataclass(frozen=True)
class Report:
    """Beside the bridge's kinds there are two of the host's: `gap` and `restart`."""

    kind: str
    die: str
    face: int
    at: float  # This time is on the host's clock.
    resume_point: str  # This is its place in the bridge's stream, as "STREAM:SEQ".


class HostLink:
    def __init__(self, resume_point: str = "") -> None:
        """`resume_point` is that of the last report that is already on record."""
        self.heard_at: float | None = None
        self.in_step_at: float | None = None  # At this time, a line was the very next one due.
        self.foreign_version: str | None = None
        self.gives_status = False
        self.holds_reports = False  # The bridge would send some again to a host that restarted.
        self._statuses: dict[str, tuple[float, DieStatus]] = {}
        self._decoder = Decoder()
        self._recorded = resume_point
        self._boot = "-"
        # A bridge may draw the same boot id twice, so this is the id, and then a word of our own
        # wherever the id alone might name two of its runs.
        self._stream = "-"
        self._just_started = ""  # This is the boot id of a bridge that has yet to hear us.
        self._got = 0  # Every report up to this one has arrived.
        self._kept = 0  # The bridge may forget the reports up to this one.
        self._announced = 0  # This is the highest seq that the bridge is known to have used.
        self._tokens: dict[str, float] = {}
        self._ack_at = 0.0

    @property
    def noise(self) -> int:
        return self._decoder.noise

    @property
    def resume_point(self) -> str:
        return f"{self._stream}:{self._got}"

    def receive(self, data: bytes, now: float) -> list[Report]:
        reports = []
        for words in self._decoder.feed(data):
            match words:
                case [version, *_] if version != VERSION:
                    self.foreign_version = version
                case [_, boot, token, oldest, seq, age, kind, die, face, *more] if _are_numbers(
                    oldest, seq, age, face
                ):
                    if token == NO_TOKEN:
                        self._just_started = boot
                    if not self._is_fresh(token, now):
                        continue
                    self.heard_at = now
                    self.foreign_version = None
                    self.holds_reports = int(oldest) <= int(seq)
                    at = now - int(age) / 1000
                    latest = int(seq) if kind == "alive" else None
                    if latest is None and self._may_resume(boot):
                        continue  # Only `alive` can show whether it does. The report comes again.
                    reports += self._catch_up(boot, int(oldest), latest, at)
                    if taken := self._take(int(seq), kind, die, int(face), at):
                        self.in_step_at = now
                        reports += taken
                    if kind == "alive" and len(more) >= 3:
                        self._note_status(now, *more[:3])
                case _:
                    self._decoder.noise += 1
        return reports

    def _is_fresh(self, token: str, now: float) -> bool:
        """A line that sat in a buffer understates its age, but its old token gives it away."""
        return token in self._tokens and now - self._tokens[token] <= TOKEN_LIFE_S

    def _may_resume(self, boot: str) -> bool:
        """Whether this is our first sight of the bridge that the record ends with."""
        stream, _, _ = self._recorded.rpartition(":")
        return self._boot == "-" and boot == stream.partition(" ")[0]

    def _catch_up(self, boot: str, oldest: int, latest: int | None, at: float) -> list[Report]:
        """Skips the reports that the bridge no longer holds, and reports a gap or a restart."""
        may_resume = self._may_resume(boot)
        if may_resume:
            self._boot = boot
            self._stream, _, _ = self._recorded.rpartition(":")
            self._got = max(oldest - 1, self._seq_of(self._recorded))
        count_fell = latest is not None and latest < max(self._got, self._announced)
        restarted = boot != self._boot or boot == self._just_started or count_fell
        self._just_started = ""
        if not restarted:
            if oldest <= self._got + 1:
                return []
            self._got = oldest - 1
            return [Report("gap", NO_DIE, 0, at, self.resume_point)]
        is_first_contact = self._boot == "-"
        reports_were_lost = self._announced > self._got or oldest > 1
        self._boot = boot
        self._stream = boot if is_first_contact else f"{boot} {secrets.token_hex(4)}"
        self._kept = 0
        self._announced = 0
        self._got = oldest - 1
        if is_first_contact or may_resume:
            return []
        return [Report("gap" if reports_were_lost else "restart", NO_DIE, 0, at, self.resume_point)]

    def _take(self, seq: int, kind: str, die: str, face: int, at: float) -> list[Report]:
        """`alive` is passed on only if no report is missing, so it proves that nothing happened."""
        self._announced = max(self._announced, seq)
        expected = self._got if kind == "alive" else self._got + 1
        if seq != expected:
            return []
        if kind != "alive":
            self._got = seq
            self._ack_at = 0.0  # A report is acknowledged at once.
        return [Report(kind, die, face, at, self.resume_point)]

    def _note_status(self, now: float, die: str, state: str, battery: str) -> None:
        self.gives_status = True
        if die == NO_DIE:
            return
        status = DieStatus(state, int(battery) if battery.isdigit() else None)
        # The newest goes last, so that the first is the one to forget.
        self._statuses.pop(die.lower(), None)
        self._statuses[die.lower()] = (now, status)
        if len(self._statuses) > MOST_STATUSES:
            del self._statuses[next(iter(self._statuses))]

    def dice(self, now: float) -> dict[str, DieStatus]:
        """The dice that the bridge has lately told of."""
        statuses = sorted(self._statuses.items())
        return {die: status for die, (at, status) in statuses if now - at < STATUS_LIFE_S}

    def keep(self, resume_point: str) -> None:
        """Lets the bridge forget reports up to here: a host that restarts will not need them."""
        self._kept = max(self._kept, self._seq_of(resume_point))

    def poll(self, now: float, enrolled: Collection[str] = ()) -> bytes:
        """Returns what to write to the port now."""
        if now < self._ack_at:
            return b""
        token = secrets.token_hex(4)
        self._ack_at = now + ACK_EVERY_S
        self._tokens = {old: at for old, at in self._tokens.items() if self._is_fresh(old, now)}
        self._tokens[token] = now
        # A bridge that has restarted with its old id would take our counts for its new reports.
        counts = (0, 0) if self._just_started else (self._got, self._kept)
        ack = frame("ack", token, self._boot, *counts)
        if enrolled or self.gives_status:
            return ack + frame("dice", *enrolled)
        return ack

    def _seq_of(self, resume_point: str) -> int:
        stream, _, seq = resume_point.rpartition(":")
        return int(seq) if stream == self._stream else 0


def _are_numbers(*words: str) -> bool:
    return all(word.isdigit() and len(word) <= MOST_DIGITS for word in words)
