"""A journal's rows as they travel to an archive: exactly as they are stored, one to a line.

A line has the event's format, hash, command and text, and then its checkpoint's hash and state, if
it has one. Tabs part them, since JSON never holds a bare tab or newline.
"""

from hashlib import sha256
from typing import NamedTuple

FIELDS = 6
LONGEST_LOST = 200  # An event that only holds a number has fewer bytes than this.
SELECT_LINES = """
SELECT CAST(printf(
    '%s\t%s\t%s\t%s\t%s\t%s\n', format, events.hash, command, event, checkpoints.hash, state
) AS BLOB)
FROM events LEFT JOIN checkpoints USING (seq) WHERE seq > ? ORDER BY seq
"""
INSERT_EVENT = """
INSERT INTO events
VALUES (?, CAST(? AS TEXT), CAST(? AS TEXT), nullif(CAST(? AS TEXT), ''), CAST(? AS TEXT))
"""
INSERT_CHECKPOINT = "INSERT INTO checkpoints VALUES (?, CAST(? AS TEXT), CAST(? AS TEXT))"


class CheckedRows(NamedTuple):
    """Rows that are known to continue a chain, which then ends at this `seq`."""

    events: list[tuple[int, bytes, bytes, bytes, bytes]]
    checkpoints: list[tuple[int, bytes, bytes]]
    seq: int
    # The line after these rows does not continue the chain.
    is_broken: bool

    @property
    def lost_in_restore(self) -> bool:
        return any(len(row[2]) < LONGEST_LOST and b'"type":"lost"' in row[2] for row in self.events)


class LinesEnd(NamedTuple):
    """Where some lines say that the chain ends. Nothing has checked that yet."""

    seq: int
    hash: str
    # These bytes are the start of a line whose end is yet to come.
    rest: bytes


def end_of_lines(data: bytes, seq: int, chain_hash: str) -> LinesEnd:
    """The lines follow this event. It is far quicker than checking them."""
    end = data.rfind(b"\n") + 1
    last_line = data[data.rfind(b"\n", 0, max(0, end - 1)) + 1 : end]
    claimed = last_line.partition(b"\t")[2].partition(b"\t")[0].decode(errors="replace")
    return LinesEnd(seq + data.count(b"\n"), claimed or chain_hash, data[end:])


def checked_rows(data: bytes, seq: int, chain_hash: str) -> CheckedRows:
    """Takes the lines for as long as they continue the chain from this event."""
    *lines, _ = data.split(b"\n")
    head = chain_hash.encode()
    events = []
    checkpoints = []
    for line in lines:
        fields = line.split(b"\t")
        if len(fields) != FIELDS:
            break
        version, claimed, command, text, state_hash, state = fields
        if claimed != _hash_of(head, command, text):
            break
        seq += 1
        head = claimed
        events.append((seq, version, text, command, head))
        # A checkpoint only saves time, so one that is damaged is left behind.
        if state and state_hash == _hash_of(head, state):
            checkpoints.append((seq, state, state_hash))
    return CheckedRows(events, checkpoints, seq, len(events) < len(lines))


def _hash_of(*parts: bytes) -> bytes:
    return sha256(b"\n".join(parts)).hexdigest().encode()
