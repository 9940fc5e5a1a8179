"""The station's password, and the list of browsers that have given it."""

import hashlib
import hmac
import json
import logging
import secrets
import time
from collections import deque
from contextlib import suppress
from pathlib import Path

from tablectl.safe_files import replace_file

SHORTEST_PASSWORD = 8
TOKEN_LIFE_S = 30 * 24 * 3600
# Signing in is locked after so many wrong passwords within the window.
MOST_WRONG_FROM_ONE_ADDRESS = 5
MOST_WRONG_IN_ALL = 50
WINDOW_S = 60
# Beyond this, the oldest sign-in ends.
MOST_SIGNED_IN = 1000
log = logging.getLogger(__name__)


class SignIns:
    """A token counts only while it is on the list, so nothing can revive one that has ended.

    The list is kept in a file, so that a tablet comes back by itself after a restart. The file has
    only hashes, each made with a key that comes from the password.
    """

    def __init__(self, password: str, file: Path | None = None) -> None:
        self._file = file
        self._wrong_tries = deque[tuple[float, str]](maxlen=MOST_WRONG_IN_ALL)
        self._use(password)
        self._expiries = self._read()
        # A list that cannot be changed may still name a browser that has signed out.
        if not self._save():
            self._expiries = {}

    def follow(self, password: str) -> None:
        """A new password ends every sign-in."""
        if password != self._password:
            self._use(password)
            self._expiries = {}
            self._save()

    def forget_expired(self) -> None:
        """They leave the file too, or a clock that went back would revive them."""
        now = time.time()
        in_date = {token: expiry for token, expiry in self._expiries.items() if now < expiry}
        if len(in_date) < len(self._expiries):
            self._expiries = in_date
            self._save()

    def is_locked(self, address: str) -> bool:
        now = time.monotonic()
        recent = [sender for at, sender in self._wrong_tries if now - at < WINDOW_S]
        if len(recent) >= MOST_WRONG_IN_ALL:
            return True
        return recent.count(address) >= MOST_WRONG_FROM_ONE_ADDRESS

    def token_for(self, password: str, address: str) -> str | None:
        """Gives None for a wrong password, which is counted against the address."""
        if not hmac.compare_digest(password.encode(errors="replace"), self._password.encode()):
            self._wrong_tries.append((time.monotonic(), address))
            return None
        token = secrets.token_hex(32)
        self._expiries[self._hash(token)] = int(time.time()) + TOKEN_LIFE_S
        self._expiries = dict(list(self._expiries.items())[-MOST_SIGNED_IN:])
        self._save()
        return token

    def accepts(self, token: str) -> bool:
        return time.time() < self._expiries.get(self._hash(token), 0)

    def sign_out(self, token: str) -> None:
        self._expiries.pop(self._hash(token), None)
        self._save()

    def _use(self, password: str) -> None:
        self._password = password
        self._key = hashlib.scrypt(password.encode(), salt=b"tablectl station", n=2**14, r=8, p=1)
        self._password_hash = self._hash("the password")

    def _hash(self, text: str) -> str:
        return hmac.digest(self._key, text.encode(errors="replace"), "sha256").hex()

    def _read(self) -> dict[str, int]:
        """If the file is missing or damaged, or is another password's, everyone signs in again."""
        if self._file:
            with suppress(OSError, ValueError, TypeError, LookupError):
                kept = json.loads(self._file.read_bytes())
                if kept["password"] == self._password_hash:
                    return {token: int(expiry) for token, expiry in dict(kept["tokens"]).items()}
        return {}

    def _save(self) -> bool:
        if self._file is None:
            return False
        kept = {"version": 1, "password": self._password_hash, "tokens": self._expiries}
        try:
            self._file.parent.mkdir(0o700, parents=True, exist_ok=True)
            replace_file(self._file, json.dumps(kept).encode(), private=True)
        except OSError as error:
            log.warning(
                "cannot write %s (%s), so sign-ins will end at the next restart",
                self._file,
                error.strerror,
            )
            # Even a full disk lets the old list be removed.
            with suppress(OSError):
                self._file.unlink()
            return False
        return True
