"""Checks supervisors' PINs while the table runs, and limits the wrong tries."""

import json
import logging
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tablectl.config.settings import SettingsError
from tablectl.config.supervisors_file import Roster, load_roster
from tablectl.language.message import Message
from tablectl.rules.refusal import Reason, Refusal
from tablectl.safe_files import replace_file

WINDOW_S = 600
MOST_WRONG_AT_A_STATION = 5
# The table has a limit of its own because, without accounts, a station may go by any name.
MOST_WRONG_AT_THE_TABLE = 20
RESEND_S = 5
log = logging.getLogger(__name__)


class _WrongTry(NamedTuple):
    at: float
    station: str
    digest: str


class Supervisors:
    """The file is read at each use, so that a change to it needs no restart."""

    def __init__(self, path: Path, wrong_tries_file: Path | None = None) -> None:
        """The wrong tries are kept in a file of their own, so that a restart buys no more."""
        self._path = path
        self._wrong_tries_file = wrong_tries_file
        self._has_loaded = False
        self._wrong_tries = deque[_WrongTry]()

    def name_of(self, pin: str | None, station: str, now: float) -> str:
        """Names the supervisor whose PIN this is, or raises a `Refusal`."""
        roster = self._roster()
        self.forget_old_tries(now)
        self._refuse_if_locked(station, now)
        if pin is None:
            raise Refusal(Reason.NEEDS_PIN, Message("refusals.needs_pin"))
        digest = roster.hashed(pin)
        if name := roster.owner(digest):
            return name
        wrong = _WrongTry(now, station, digest)
        if not self._is_resend(wrong):
            self._wrong_tries.append(wrong)
            self._save_wrong_tries(now)
        raise Refusal(Reason.WRONG_PIN, Message("refusals.wrong_pin"))

    def forget_old_tries(self, now: float) -> None:
        """They leave the file too, or a clock that is slow at the next start would revive them."""
        if not self._has_loaded:
            self._has_loaded = True
            self._load_wrong_tries(now)
        recent = deque(wrong for wrong in self._wrong_tries if now - wrong.at <= WINDOW_S)
        if len(recent) < len(self._wrong_tries):
            self._wrong_tries = recent
            self._save_wrong_tries(now)

    def _load_wrong_tries(self, now: float) -> None:
        if self._wrong_tries_file is None:
            return
        with suppress(OSError, ValueError, TypeError):
            for wall_time, station in json.loads(self._wrong_tries_file.read_bytes()):
                # A Pi's clock may have gone back over the restart.
                age = max(0, time.time() - wall_time)
                self._wrong_tries.append(_WrongTry(now - age, station, digest=""))

    def _save_wrong_tries(self, now: float) -> None:
        """The digests are left out, since a wrong PIN is often one digit from the right one."""
        if self._wrong_tries_file is None:
            return
        tries = [(time.time() - (now - wrong.at), wrong.station) for wrong in self._wrong_tries]
        try:
            replace_file(self._wrong_tries_file, json.dumps(tries).encode())
        except OSError as error:
            log.warning("could not save the count of wrong PINs: %s", error)

    def _roster(self) -> Roster:
        try:
            roster = load_roster(self._path)
        except SettingsError as error:
            message = Message("refusals.pins_unreadable", error=str(error))
            raise Refusal(Reason.NO_SUPERVISOR, message) from None
        if not roster.hashes:
            raise Refusal(Reason.NO_SUPERVISOR, Message("refusals.no_supervisors"))
        return roster

    def _is_resend(self, wrong: _WrongTry) -> bool:
        """A station sends a command again until it is answered, and that is not another try."""
        if not self._wrong_tries:
            return False
        last = self._wrong_tries[-1]
        is_same = last.station == wrong.station and last.digest == wrong.digest
        return is_same and wrong.at - last.at < RESEND_S

    def _refuse_if_locked(self, station: str, now: float) -> None:
        minutes = _minutes_locked(self._wrong_tries, MOST_WRONG_AT_THE_TABLE, now)
        if minutes:
            raise Refusal(Reason.LOCKED, Message("refusals.table_locked", minutes=minutes))
        at_this_station = [wrong for wrong in self._wrong_tries if wrong.station == station]
        minutes = _minutes_locked(at_this_station, MOST_WRONG_AT_A_STATION, now)
        if minutes:
            raise Refusal(Reason.LOCKED, Message("refusals.station_locked", minutes=minutes))


def _minutes_locked(tries: Sequence[_WrongTry], most: int, now: float) -> int:
    if len(tries) < most:
        return 0
    return int(tries[-most].at + WINDOW_S - now) // 60 + 1
