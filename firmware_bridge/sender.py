"""The bridge's end of the link. Does no I/O.

Times are milliseconds on any clock that does not wrap.
"""

from firmware_bridge.framing import VERSION, Decoder, frame

MOST_HELD = 64
BURST = 8
RESEND_MS = 300
ALIVE_MS = 150


class Sender:
    def __init__(self, boot: str) -> None:
        self._boot = boot  # random, and new at each power-up
        self._decoder = Decoder()
        self._held: list[tuple[int, str]] = []  # when and what, oldest first
        self._oldest = 1
        self._token = "0"
        self._got = self._sent = 0
        self._resend_at = self._alive_at = self._beats = 0
        self.enrolled: list[str] = []  # as the host last said
        self.statuses: list[str] = []  # "DIE STATE BATTERY"; each heartbeat carries the next

    def report(self, now: int, kind: str, die: str, face: int = 0) -> None:
        self._held.append((now, f"{kind} {die} {face}"))
        self._forget(self._latest() - MOST_HELD)

    def receive(self, data: bytes) -> None:
        for words in self._decoder.feed(data):
            if words[:2] == [VERSION, "dice"]:
                self.enrolled = words[2:]
            if len(words) != 6 or words[:2] != [VERSION, "ack"]:
                continue
            self._token = words[2]
            if words[3] == self._boot and words[4].isdigit() and words[5].isdigit():
                self._got = int(words[4])  # it falls if the host restarted
                self._forget(min(int(words[5]), self._latest()))

    def poll(self, now: int) -> bytes:
        """What to write now."""
        if now >= self._resend_at:
            self._sent = self._got
        first = max(self._sent, self._got, self._oldest - 1) + 1
        lines = []
        for seq in range(first, min(first + BURST, self._latest() + 1)):
            at, what = self._held[seq - self._oldest]
            lines.append(self._line(seq, now - at, what))
            self._sent, self._resend_at = seq, now + RESEND_MS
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
