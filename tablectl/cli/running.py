"""What the long-running commands share."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

STDERR = 2
JPEG_WARNING = b"Corrupt JPEG data"
LAST_LINES_S = 1


def on_stop(stop: Callable[[], object]) -> None:
    """Ctrl-C, systemd and a closed terminal all end the program the same tidy way."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    if sys.platform != "win32":
        numbers.append(signal.SIGHUP)
    for number in numbers:
        signal.signal(number, lambda *_: stop())


@contextmanager
def jpeg_warnings_once() -> Iterator[None]:
    """Many cameras pad their JPEGs, and libjpeg then complains of every frame.

    It writes straight to the process's stderr and cannot be told not to, so that is filtered.
    """
    real = os.dup(STDERR)
    reading, writing = os.pipe()
    passing_on = threading.Thread(
        target=_pass_on, args=(reading, os.dup(real)), name="stderr", daemon=True
    )
    passing_on.start()
    os.dup2(writing, STDERR)
    os.close(writing)
    try:
        yield
    finally:
        os.dup2(real, STDERR)
        os.close(real)
        passing_on.join(LAST_LINES_S)


def _pass_on(source: int, sink: int) -> None:
    has_warned = False
    with open(source, "rb") as lines, open(sink, "wb", buffering=0) as out:
        for line in lines:
            is_warning = line.startswith(JPEG_WARNING)
            if not (is_warning and has_warned):
                # If the terminal has gone, the pipe must still be emptied.
                with suppress(OSError):
                    out.write(line)
            has_warned |= is_warning
