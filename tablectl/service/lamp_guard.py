"""Puts the lamps out after a crash, where no systemd unit is there to do so.

A strip keeps what it was last sent, so a stale "pay" would look live. A second process, which is
small and only waits, therefore outlives the table by a moment.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

# Its input ends when the table does. Only a tidy stop has written anything to it.
WAITING = "import subprocess, sys; sys.stdin.read() or subprocess.call(sys.argv[1:])"


@contextmanager
def guarding_lamps(config_file: Path) -> Iterator[None]:
    if "NOTIFY_SOCKET" in os.environ:
        yield
        return
    put_out = [sys.executable, "-P", "-m", "tablectl", "lamps", "--off", f"--config={config_file}"]
    guard = subprocess.Popen(
        [sys.executable, "-I", "-S", "-c", WAITING, *put_out],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        # Whatever ends the table's terminal must not end the guard.
        start_new_session=True,
    )
    try:
        yield
    finally:
        guard.communicate(b"stopped")
