"""The station's password, and the signed token that a browser holds once it has given it."""

import hashlib
import hmac
import time
from collections import deque

TOKEN_LIFE_S = 30 * 24 * 3600
# Signing in is locked after so many wrong passwords within the window.
MOST_WRONG_FROM_ONE_ADDRESS = 5
MOST_WRONG_IN_ALL = 50
WINDOW_S = 60


class SignIn:
    """Tokens outlast a restart, so a tablet comes back by itself. A new password ends them all."""

    def __init__(self, password: str) -> None:
        self._password = password.encode()
        self._key = hashlib.scrypt(self._password, salt=b"tablectl station", n=2**14, r=8, p=1)
        self._wrong_tries = deque[tuple[float, str]](maxlen=MOST_WRONG_IN_ALL)

    def is_locked(self, address: str) -> bool:
        now = time.monotonic()
        recent = [sender for at, sender in self._wrong_tries if now - at < WINDOW_S]
        if len(recent) >= MOST_WRONG_IN_ALL:
            return True
        return recent.count(address) >= MOST_WRONG_FROM_ONE_ADDRESS

    def token_for(self, password: str, address: str) -> str | None:
        """Gives None for a wrong password, which is counted against the address."""
        if hmac.compare_digest(password.encode(errors="replace"), self._password):
            return self._signed(str(int(time.time()) + TOKEN_LIFE_S))
        self._wrong_tries.append((time.monotonic(), address))
        return None

    def accepts(self, token: str) -> bool:
        expiry = token.partition(".")[0]
        genuine = token.isascii() and hmac.compare_digest(token, self._signed(expiry))
        return genuine and time.time() < int(expiry)

    def _signed(self, expiry: str) -> str:
        signature = hmac.digest(self._key, expiry.encode(), "sha256")
        return f"{expiry}.{signature.hex()}"
