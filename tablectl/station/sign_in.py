"""The station's password, and the signed pass that a browser holds once it has given it."""

import hashlib
import hmac
import time
from collections import deque

PASS_S = 30 * 24 * 3600
AN_ADDRESS, IN_ALL = 5, 50  # wrong passwords in a window
WINDOW_S = 60


class SignIn:
    """Passes outlast a restart, so a tablet comes back by itself. A new password ends them all."""

    def __init__(self, password: str) -> None:
        self._password = password.encode()
        self._key = hashlib.scrypt(self._password, salt=b"tablectl station", n=2**14, r=8, p=1)
        self._wrong = deque[tuple[float, str]](maxlen=IN_ALL)

    def locked(self, address: str) -> bool:
        recent = [who for at, who in self._wrong if time.monotonic() - at < WINDOW_S]
        return len(recent) >= IN_ALL or recent.count(address) >= AN_ADDRESS

    def pass_for(self, password: str, address: str) -> str | None:
        if hmac.compare_digest(password.encode(errors="replace"), self._password):
            return self._signed(str(int(time.time()) + PASS_S))
        self._wrong.append((time.monotonic(), address))
        return None

    def admits(self, held: str) -> bool:
        until = held.partition(".")[0]
        genuine = held.isascii() and hmac.compare_digest(held, self._signed(until))
        return genuine and time.time() < int(until)

    def _signed(self, until: str) -> str:
        return f"{until}.{hmac.digest(self._key, until.encode(), 'sha256').hex()}"
