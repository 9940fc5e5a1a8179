"""What the long-running commands share."""

import signal
import sys
from collections.abc import Callable


def on_stop(stop: Callable[[], object]) -> None:
    """Ctrl-C, systemd and a closed terminal all end the program the same tidy way."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    if sys.platform != "win32":
        numbers.append(signal.SIGHUP)
    for number in numbers:
        signal.signal(number, lambda *_: stop())
