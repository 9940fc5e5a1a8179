"""Runs one of tablectl's commands as a process, so that its work cannot hold up the loop."""

import subprocess
import sys
import threading
from collections.abc import Sequence

LONGEST_S = 1200


class CommandError(Exception):
    """It says, in the command's own words, why that failed."""


class OwnCommand:
    def __init__(self, arguments: Sequence[str]) -> None:
        # With -P, a folder named tablectl in the working directory cannot stand in for ours.
        self._command = [sys.executable, "-P", "-m", "tablectl", *arguments]
        self._lock = threading.Lock()
        self._process: subprocess.Popen[str] | None = None
        self._is_cancelled = False

    def run(self) -> str:
        """Waits for it, and gives what it printed."""
        with self._lock:
            if self._is_cancelled:
                raise CommandError("nobody is waiting for it")
            process = subprocess.Popen(
                self._command,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
                errors="replace",
            )
            self._process = process
        with process:
            try:
                printed, errors = process.communicate(timeout=LONGEST_S)
            except subprocess.TimeoutExpired:
                process.kill()
                raise CommandError(f"it took over {LONGEST_S // 60} minutes") from None
        if process.returncode:
            last_line = errors.strip().rpartition("\n")[2].removeprefix("Error: ")
            raise CommandError(last_line or f"it ended with status {process.returncode}")
        return printed

    def cancel(self) -> None:
        """Any thread may call this, before `run` or during it."""
        with self._lock:
            self._is_cancelled = True
            if self._process:
                self._process.kill()
