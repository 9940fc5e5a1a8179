"""The station's password, and the signed token that a browser holds once it has given it."""

import hashlib
import hmac
import secrets
import time
from collections import deque
from dataclasses import dataclass, field

TOKEN_LIFE_S = 30 * 24 * 3600
# Signing in is locked after so many wrong passwords within the window.
MOST_WRONG_FROM_ONE_ADDRESS = 5
MOST_WRONG_IN_ALL = 50
WINDOW_S = 60
MOST_SIGN_OUTS_REMEMBERED = 10_000


@dataclass(frozen=True)
class Password:
    text: str = field(repr=False)
    # No token from before this time is accepted, so going back to an old password revives none.
    set_at: int = 0


class SignIn:
    """Tokens outlast a restart, so a tablet comes back by itself. A new password ends them all."""

    def __init__(self, password: str, set_at: int = 0) -> None:
        self.password = Password(password, set_at)
        self._key = hashlib.scrypt(password.encode(), salt=b"tablectl station", n=2**14, r=8, p=1)
        self._wrong_tries = deque[tuple[float, str]](maxlen=MOST_WRONG_IN_ALL)
        self._signed_out = deque[str](maxlen=MOST_SIGN_OUTS_REMEMBERED)

    def is_locked(self, address: str) -> bool:
        now = time.monotonic()
        recent = [sender for at, sender in self._wrong_tries if now - at < WINDOW_S]
        if len(recent) >= MOST_WRONG_IN_ALL:
            return True
        return recent.count(address) >= MOST_WRONG_FROM_ONE_ADDRESS

    def token_for(self, password: str, address: str) -> str | None:
        """Gives None for a wrong password, which is counted against the address."""
        if not hmac.compare_digest(password.encode(errors="replace"), self.password.text.encode()):
            self._wrong_tries.append((time.monotonic(), address))
            return None
        # A Pi's clock may be behind the password's file, and that must not lock everyone out.
        given_at = max(int(time.time()), self.password.set_at)
        return self._signed(f"{given_at + TOKEN_LIFE_S}.{secrets.token_hex(8)}")

    def accepts(self, token: str) -> bool:
        claim = token.rpartition(".")[0]
        if not (token.isascii() and hmac.compare_digest(token, self._signed(claim))):
            return False
        expiry = int(claim.partition(".")[0])
        in_date = time.time() < expiry and expiry - TOKEN_LIFE_S >= self.password.set_at
        return in_date and token not in self._signed_out

    def sign_out(self, token: str) -> None:
        self._signed_out.append(token)

    def _signed(self, claim: str) -> str:
        signature = hmac.digest(self._key, claim.encode(), "sha256")
        return f"{claim}.{signature.hex()}"
