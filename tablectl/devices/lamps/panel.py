"""All the table's lamps. A fault never stops play: it shows in `health`, and is tried again."""

import threading
import time
from collections.abc import Callable, Collection
from contextlib import ExitStack, suppress

from tablectl.devices.errors import message_of
from tablectl.devices.lamps.chain import Driver
from tablectl.devices.lamps.patterns import Flasher
from tablectl.devices.lamps.sharing import sharers_of, with_shared
from tablectl.health import STARTING, Health
from tablectl.language.message import Message
from tablectl.rules.showing import Signal, Signals
from tablectl.waiting import wait_for

RETRY_S = 5.0
STEP_S = 0.025
REWRITE_S = 1.0  # Writing again mends a glitch on a long wire, or a strip that lost its power.
RESEND_S = 0.2  # A network loses frames, and the strip must not be wrong for long.
LONGEST_START_S = 10.0
STALE_S = 5.0  # Lamps go dark if the loop has not called `show` for this long.


class Bank:
    """The lamps on one driver."""

    def __init__(
        self,
        lamps: Collection[str],
        open_driver: Callable[[ExitStack], Driver],
        rewrite_s: float = REWRITE_S,
    ) -> None:
        self.lamps = lamps
        self._rewrite_s = rewrite_s
        self._open_driver = open_driver
        self._driver: Driver | None = None
        self._stack = ExitStack()
        self._written: tuple[Signals, Signals] | None = None
        self._due = 0.0
        self.trouble: Message | None = None

    @property
    def working(self) -> bool:
        return self._driver is not None

    def write(self, lit: Signals, signals: Signals, now: float) -> None:
        if now < self._due and (not self._driver or self._written == (lit, signals)):
            return
        try:
            self._driver = self._driver or self._open_driver(self._stack)
            self.trouble = self._driver.write(lit, signals)
            self._written = (lit, signals)
            self._due = now + self._rewrite_s
        except Exception as error:  # noqa: BLE001 - Each pin library has errors of its own.
            self.close()
            self.trouble = message_of(error)
            self._due = now + RETRY_S

    def close(self) -> None:
        """Strips and registers hold what they were last sent, so they are blanked first."""
        driver = self._driver
        self._driver = None
        with suppress(Exception), self._stack:
            if driver:
                driver.write({}, {})


class Lamps:
    def __init__(self, banks: Collection[Bank], stale_s: float = STALE_S) -> None:
        self._banks = banks
        self._stale_s = stale_s
        self._flasher = Flasher()
        self.names = list(dict.fromkeys(lamp for bank in banks for lamp in bank.lamps))
        self._sharers = {name: sharers_of(name) for name in self.names}
        self._shared = {name: lamps for name, lamps in self._sharers.items() if lamps != [name]}
        self._signals: Signals = {}
        self._shown_at: float | None = None
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._animate, name="lamps", daemon=True)

    @property
    def health(self) -> Health:
        if troubles := dict.fromkeys(bank.trouble for bank in self._banks if bank.trouble):
            return Health.troubled_by(list(troubles))
        if self._shown_at is None:
            return STARTING
        return Health(True, Message("health.lamps", count=len(self.names)))

    def health_once_started(self) -> Health:
        """Waits, after the first `show`, for a driver that takes a while to find its lamps."""

        def started() -> bool:
            return all(bank.trouble != STARTING.detail for bank in self._banks)

        wait_for(started, LONGEST_START_S)
        return self.health

    @property
    def levels(self) -> dict[str, bool]:
        """Whether each working lamp is on. One that shows a loss is dark but for its blips."""
        wired = [name for bank in self._banks if bank.working for name in bank.lamps]
        working = [lamp for name in wired for lamp in self._sharers[name]]
        return {lamp: self._signals.get(lamp, Signal.LOSE) != Signal.LOSE for lamp in working}

    def show(self, signals: Signals) -> None:
        """Call this at least every few seconds, changed or not."""
        signals = with_shared(signals, self._shared)
        first = self._shown_at is None
        changed = signals != self._signals
        self._signals = signals
        self._shown_at = time.monotonic()
        if first or changed:
            self._refresh()
        if first:
            self._thread.start()

    def _animate(self) -> None:
        while not self._closing.wait(STEP_S):
            self._refresh()

    def _refresh(self) -> None:
        with self._lock:
            now = time.monotonic()
            signals = self._signals if now - (self._shown_at or 0) < self._stale_s else {}
            lit = self._flasher.lit(signals, now)
            for bank in self._banks:
                bank.write(lit, signals, now)

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join()
        for bank in self._banks:
            bank.close()
