"""Checks supervisors' PINs while the table runs, and limits the wrong tries."""

from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tablectl.config.settings import SettingsError
from tablectl.config.supervisors_file import Roster, load_roster
from tablectl.rules.refusal import Refusal

WINDOW_S = 600
MOST_WRONG_AT_A_STATION = 5
# The table has a limit of its own because, without accounts, a station may go by any name.
MOST_WRONG_AT_THE_TABLE = 20
RESEND_S = 5


class _WrongTry(NamedTuple):
    at: float
    station: str
    digest: str


class Supervisors:
    """The file is read at each use, so that a change to it needs no restart."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._wrong_tries = deque[_WrongTry]()

    def name_of(self, pin: str | None, station: str, now: float) -> str:
        """Names the supervisor whose PIN this is, or raises a `Refusal`."""
        roster = self._roster()
        self._refuse_if_locked(station, now)
        if pin is None:
            raise Refusal("needs_pin", "This needs a supervisor's PIN.")
        digest = roster.hashed(pin)
        if name := roster.owner(digest):
            return name
        wrong = _WrongTry(now, station, digest)
        if not self._is_resend(wrong):
            self._wrong_tries.append(wrong)
        raise Refusal("wrong_pin", "That is no supervisor's PIN.")

    def _roster(self) -> Roster:
        try:
            roster = load_roster(self._path)
        except SettingsError as error:
            raise Refusal("no_supervisor", f"No PIN can be checked: {error}.") from None
        if not roster.hashes:
            raise Refusal(
                "no_supervisor", "No supervisor has a PIN yet; see `tablectl supervisor`."
            )
        return roster

    def _is_resend(self, wrong: _WrongTry) -> bool:
        """A station sends a command again until it is answered, and that is not another try."""
        if not self._wrong_tries:
            return False
        last = self._wrong_tries[-1]
        is_same = last.station == wrong.station and last.digest == wrong.digest
        return is_same and wrong.at - last.at < RESEND_S

    def _refuse_if_locked(self, station: str, now: float) -> None:
        while self._wrong_tries and now - self._wrong_tries[0].at > WINDOW_S:
            self._wrong_tries.popleft()
        at_this_station = [wrong for wrong in self._wrong_tries if wrong.station == station]
        _refuse_past_limit(self._wrong_tries, MOST_WRONG_AT_THE_TABLE, "table", now)
        _refuse_past_limit(at_this_station, MOST_WRONG_AT_A_STATION, "station", now)


def _refuse_past_limit(tries: Sequence[_WrongTry], most: int, where: str, now: float) -> None:
    if len(tries) >= most:
        minutes = int(tries[-most].at + WINDOW_S - now) // 60 + 1
        raise Refusal("locked", f"Too many wrong PINs at this {where}; wait {minutes} min.")
