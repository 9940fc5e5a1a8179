"""The file of supervisors and the hashes of their PINs.

A PIN alone says who the supervisor is, so that a keypad with no screen can take one.
"""

import hashlib
import hmac
import json
import re
import secrets
from pathlib import Path
from typing import NamedTuple

from tablectl.config.files import reading
from tablectl.config.settings import SettingsError
from tablectl.safe_files import replace_file

VERSION = 1
NOT_THIS_FILE = "is not a supervisors' file; make one with `tablectl supervisor`"


class PinError(SettingsError):
    """The file is sound, but this change to it is not."""


class Roster(NamedTuple):
    # The whole file has one salt, so that a PIN is hashed once however many supervisors there are.
    salt: str
    hashes: dict[str, str]

    def hashed(self, pin: str) -> str:
        return hashlib.scrypt(pin.encode(), salt=self.salt.encode(), n=2**14, r=8, p=1).hex()

    def owner(self, digest: str) -> str | None:
        for name, known in self.hashes.items():
            if hmac.compare_digest(known, digest):
                return name
        return None

    def as_listed(self, name: str) -> str:
        """A name that differs only in letter case means the supervisor who is already listed."""
        name = name.strip()
        same = (listed for listed in self.hashes if listed.casefold() == name.casefold())
        return next(same, name)

    def give(self, name: str, pin: str) -> None:
        digest = self.hashed(pin)
        if self.owner(digest) not in (None, name):
            raise PinError("that PIN cannot be used; choose another")
        self.hashes[name] = digest

    def remove(self, name: str) -> None:
        if name not in self.hashes:
            raise PinError(f"{name} is no supervisor")
        del self.hashes[name]


def roster_at(path: Path | None) -> Roster:
    """If there is no file yet, it is a new roster with nobody on it."""
    return load_roster(path) if path and path.exists() else Roster(secrets.token_hex(16), {})


def load_roster(path: Path) -> Roster:
    with reading(path) as text:
        try:
            return _parsed(text)
        except SettingsError:
            raise
        except (ValueError, LookupError, TypeError, AttributeError):
            raise SettingsError(NOT_THIS_FILE) from None


def _parsed(text: str) -> Roster:
    saved = json.loads(text)
    if saved["version"] != VERSION:
        raise SettingsError(f"is of version {saved['version']}; upgrade tablectl to read it")
    roster = Roster(saved["salt"], saved["supervisors"])
    if not all(re.fullmatch("[0-9a-f]+", word) for word in (roster.salt, *roster.hashes.values())):
        raise SettingsError(NOT_THIS_FILE)
    return roster


def save_roster(path: Path, roster: Roster) -> None:
    replace_file(path, roster_as_saved(roster), private=True)


def roster_as_saved(roster: Roster) -> bytes:
    saved = {"version": VERSION, "salt": roster.salt, "supervisors": roster.hashes}
    return f"{json.dumps(saved, indent=2)}\n".encode()
