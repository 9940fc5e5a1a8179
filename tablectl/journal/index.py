"""Says where a journal's rare events and its times are, so that a record need not read it all.

The index is only a summary, which any reader can make again from the events. It is saved beside a
long journal, and believed only if the journal still passes through the hash at which it ends.
"""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from tablectl.safe_files import replace_file

VERSION = 2
EVENTS_IN_A_BLOCK = 500
# It is saved again once it has grown by this many events.
WORTH_SAVING = 1000
# Time services slew a smaller error away, and step the clock only for a larger one.
LEAST_STEP_S = 2

CORRECTIONS = ("void", "correct", "amend")
# Each of these rare types of event is given with the field that names its roll, if it has one.
ROLL_FIELDS = {
    "void": "voids",
    "correct": "voids",
    "amend": "amends",
    "note": "roll",
    "adjust": "roll",
    "hold": "roll",
    "release": "roll",
    "rules": None,
    "count": None,
    "open_session": None,
    "close_session": None,
    "restored": None,
    "clock": None,
}
# These marks are not types of event. Journals from before `clock` have only the last of them.
LATE = "late"
MISREAD = "misread"
SET_BACK = "set_back"

# Quotes in people's text are escaped, so none of it can pass for one of these fields.
_RARE_TYPE = re.compile(f'"type":"({"|".join(ROLL_FIELDS)})"')
_TIME = re.compile('"at":"([^"]+)"')


class Mark(NamedTuple):
    seq: int
    name: str
    # This is the event that it names as its roll, which may itself be a correction.
    roll: int | None = None


class Block(NamedTuple):
    """The earliest and latest times in a stretch of events, in seconds since 1970."""

    earliest: float
    latest: float


def time_in(text: str) -> float:
    """Only the service has a clock, so an event may have no time. It then counts as from 1970."""
    found = _TIME.search(text)
    with suppress(ValueError):
        return datetime.fromisoformat(found[1]).timestamp() if found else 0
    return 0


def marks_in(seq: int, text: str) -> Iterator[Mark]:
    """The text is searched, because to decode every event would take ten times as long."""
    if rare := _RARE_TYPE.search(text):
        yield Mark(seq, rare[1], _number_in(text, ROLL_FIELDS[rare[1]]))
    if '"late":true' in text:
        yield Mark(seq, LATE)
    # A sensor that was sure of a cocked die has misread it too.
    if '"score":"misread"' in text or ('"score":"no_roll"' in text and '"cause":"cocked"' in text):
        # A reading that came after the crew's answer names that answer.
        yield Mark(seq, MISREAD, _number_in(text, "roll") or seq)


def _number_in(text: str, field: str | None) -> int | None:
    found = field and re.search(f'"{field}":([0-9]+)', text)
    return int(found[1]) if found else None


def first_calls(marks: Sequence[Mark]) -> dict[int, int]:
    """By the seq of each correction, this is the seq under which its roll was first called."""
    rolls: dict[int, int] = {}
    for seq, name, roll in marks:
        if name in CORRECTIONS and roll is not None:
            rolls[seq] = rolls.get(roll, roll)
    return rolls


class JournalIndex:
    def __init__(self) -> None:
        # It covers the events up to this one, which has this hash.
        self.seq = 0
        self.hash = ""
        self.marks: list[Mark] = []
        self.blocks: list[Block] = []
        self.simulated: list[range] = []
        self._last_time = 0.0
        self._saved_at = 0

    def add(self, text: str, chain_hash: str) -> None:
        """Takes the next event."""
        time = time_in(text)
        if self.seq % EVENTS_IN_A_BLOCK == 0:
            self.blocks.append(Block(time, time))
        else:
            earliest, latest = self.blocks[-1]
            self.blocks[-1] = Block(min(earliest, time), max(latest, time))
        self.seq += 1
        self.hash = chain_hash
        self.marks += marks_in(self.seq, text)
        if 0 < time < self._last_time - LEAST_STEP_S and '"type":"clock"' not in text:
            self.marks.append(Mark(self.seq, SET_BACK))
        self._last_time = time
        if '"simulated":true' in text:
            goes_on = self.simulated and self.simulated[-1].stop == self.seq
            first = self.simulated.pop().start if goes_on else self.seq
            self.simulated.append(range(first, self.seq + 1))

    def named(self, *names: str) -> list[Mark]:
        return [mark for mark in self.marks if mark.name in names]

    def marks_after(self, seq: int) -> list[Mark]:
        return self.marks[bisect_right(self.marks, seq, key=lambda mark: mark.seq) :]

    def save(self, path: Path) -> None:
        """A reader may not be allowed to write here, and that only makes the next one slower."""
        if self.seq - self._saved_at < WORTH_SAVING:
            return
        self._saved_at = self.seq
        saved = {
            "version": VERSION,
            "seq": self.seq,
            "hash": self.hash,
            "last_time": self._last_time,
            "marks": self.marks,
            "blocks": self.blocks,
            "simulated": [(run.start, run.stop) for run in self.simulated],
        }
        with suppress(OSError):
            replace_file(path, json.dumps(saved, separators=(",", ":")).encode())

    @classmethod
    def saved_in(cls, path: Path) -> "JournalIndex":
        """It is empty if the file is missing or damaged, or is another version's."""
        with suppress(OSError, ValueError, LookupError, TypeError):
            saved = json.loads(path.read_bytes())
            if saved["version"] == VERSION:
                index = cls()
                index.seq = index._saved_at = int(saved["seq"])
                index.hash = saved["hash"]
                index._last_time = saved["last_time"]
                index.marks = [Mark(*mark) for mark in saved["marks"]]
                index.blocks = [Block(*block) for block in saved["blocks"]]
                index.simulated = [range(*run) for run in saved["simulated"]]
                return index
        return cls()
