"""Supervisors' PINs. A PIN alone says who it is, so that a keypad with no screen can take one."""

import hashlib
import hmac
import json
import os
import re
from collections import deque
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tablectl.config.files import reading
from tablectl.config.settings import SettingsError
from tablectl.rules.refusal import Refusal

VERSION = 1
A_STATION, THE_TABLE = 5, 20  # wrong PINs in a window; stations may go by any name without accounts
WINDOW_S = 600


class Roster(NamedTuple):
    salt: str  # one for the file, so that a PIN is hashed once however many supervisors there are
    hashes: dict[str, str]

    def hashed(self, pin: str) -> str:
        return hashlib.scrypt(pin.encode(), salt=self.salt.encode(), n=2**14, r=8, p=1).hex()

    def owner(self, digest: str) -> str | None:
        return next((n for n, h in self.hashes.items() if hmac.compare_digest(h, digest)), None)


def load_roster(path: Path) -> Roster:
    with reading(path) as text:
        try:
            held = json.loads(text)
            if held["version"] != VERSION:
                raise SettingsError(f"is of version {held['version']}; upgrade tablectl to read it")
            if all(
                re.fullmatch("[0-9a-f]+", h) for h in [held["salt"], *held["supervisors"].values()]
            ):
                return Roster(held["salt"], held["supervisors"])
        except SettingsError:
            raise
        except (ValueError, LookupError, TypeError, AttributeError):
            pass
        raise SettingsError("is not a supervisors' file; make one with `tablectl supervisor`")


def save_roster(path: Path, roster: Roster) -> None:
    """Whole or not at all, and with the owner that the service reads it as."""
    held, new = (
        {"version": VERSION, "salt": roster.salt, "supervisors": roster.hashes},
        path.with_name(f"{path.name}.new"),
    )
    with open(new, "w", encoding="utf-8", opener=partial(os.open, mode=0o600)) as file:
        if path.exists():
            old = path.stat()
            os.fchown(file.fileno(), old.st_uid, old.st_gid)
            os.fchmod(file.fileno(), old.st_mode)
        file.write(json.dumps(held, indent=2) + "\n")
        file.flush()
        os.fsync(file.fileno())
    new.replace(path)


class _Try(NamedTuple):
    at: float
    station: str
    digest: str


class Supervisors:
    """The file is read at each use, so that a change needs no restart."""

    def __init__(self, path: Path) -> None:
        self._path, self._wrong = path, deque[_Try]()

    def name_of(self, pin: str | None, station: str, now: float) -> str:
        try:
            roster = load_roster(self._path)
        except SettingsError as error:
            raise Refusal("no_supervisor", f"No PIN can be checked: {error}.") from None
        if not roster.hashes:
            raise Refusal(
                "no_supervisor", "No supervisor has a PIN yet; see `tablectl supervisor`."
            )
        self._check_tries(station, now)
        if pin is None:
            raise Refusal("needs_pin", "This needs a supervisor's PIN.")
        digest = roster.hashed(pin)
        if name := roster.owner(digest):
            return name
        last = self._wrong[-1] if self._wrong else None
        resent = last and (last.station, last.digest) == (station, digest) and now - last.at < 5
        if not resent:
            self._wrong.append(_Try(now, station, digest))
        raise Refusal("wrong_pin", "That is no supervisor's PIN.")

    def _check_tries(self, station: str, now: float) -> None:
        while self._wrong and now - self._wrong[0].at > WINDOW_S:
            self._wrong.popleft()
        here = [wrong for wrong in self._wrong if wrong.station == station]
        for tries, most, where in (
            (list(self._wrong), THE_TABLE, "table"),
            (here, A_STATION, "station"),
        ):
            if len(tries) >= most:
                minutes = int(tries[-most].at + WINDOW_S - now) // 60 + 1
                raise Refusal("locked", f"Too many wrong PINs at this {where}; wait {minutes} min.")
