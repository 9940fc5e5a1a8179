"""The bridge's end of the link. It does no I/O.

Times are milliseconds on any clock that does not wrap.
"""

from firmware_bridge.framing import VERSION, Decoder, frame

MOST_HELD = 128
BURST = 8
RESEND_MS = 300
ALIVE_MS = 150


class Sender:
    def __init__(self, boot: str) -> None:
        self._boot = boot  # It is random, and new at each power-up.
        self._decoder = Decoder()
        self._held: list[tuple[int, str]] = []  # Each is a time and a report, oldest first.
        self._oldest = 1
        self._token = "0"
        self._got = 0  # The host has every report up to this one.
        self._sent = 0
        self._resend_at = 0
        self._alive_at = 0
        self._beats = 0
        self.enrolled: list[str] = []  # These are the dice that the host last named.
        # Each is "DIE STATE BATTERY", and each heartbeat carries the next in turn.
        self.statuses: list[str] = []

    def report(self, now: int, kind: str, die: str, face: int = 0) -> None:
        self._held.append((now, f"{kind} {die} {face}"))
        self._forget(self._latest() - MOST_HELD)

    def receive(self, data: bytes) -> None:
        for words in self._decoder.feed(data):
            if words[:2] == [VERSION, "dice"]:
                self.enrolled = words[2:]
            if len(words) != 6 or words[:2] != [VERSION, "ack"]:
                continue
            token, boot, got, kept = words[2:]
            self._token = token
            is_ours = boot == self._boot and got.isdigit() and kept.isdigit()
            # A count beyond our own is meant for an earlier boot that drew the same id.
            if is_ours and int(got) <= self._latest():
                self._got = int(got)  # It falls if the host has restarted.
                self._forget(min(int(kept), self._latest()))

    def poll(self, now: int) -> bytes:
        """Returns what to write to the port now."""
        if now >= self._resend_at:
            self._sent = self._got
        first = max(self._sent, self._got, self._oldest - 1) + 1
        lines = []
        for seq in range(first, min(first + BURST, self._latest() + 1)):
            at, what = self._held[seq - self._oldest]
            lines.append(self._line(seq, now - at, what))
            self._sent = seq
            self._resend_at = now + RESEND_MS
        if now >= self._alive_at:
            self._beats += 1
            status = self.statuses[self._beats % len(self.statuses)] if self.statuses else ""
            lines.append(self._line(self._latest(), 0, f"alive - 0 {status}".strip()))
            self._alive_at = now + ALIVE_MS
        return b"".join(lines)

    def _line(self, seq: int, age: int, what: str) -> bytes:
        return frame(self._boot, self._token, self._oldest, seq, age, what)

    def _latest(self) -> int:
        return self._oldest + len(self._held) - 1

    def _forget(self, up_to: int) -> None:
        while self._oldest <= up_to:
            self._held.pop(0)
            self._oldest += 1
