"""What the long-running commands share."""

import signal
from collections.abc import Callable


def on_stop(stop: Callable[[], object]) -> None:
    """Ctrl-C, systemd and a closed terminal all end the program the same tidy way."""
    for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        signal.signal(number, lambda *_: stop())
