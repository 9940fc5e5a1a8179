"""A machine of the tests' own, with no network beyond loopback, whose power can be cut."""

import os
import shlex
import signal
import subprocess
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

# Emulation is tens of times slower than the machine, so this only catches a hang.
PATIENCE_S = 3600
BROKER_PORT = 1884
PIECE = 1000


class CommandError(AssertionError):
    pass


class Guest:
    """A subclass writes `_start`, which starts the kernel and gives the socket to its shell.

    It also forwards a `broker_port` of this machine to the guest's broker.
    """

    def __init__(self, folder):
        self.console = folder / "console.txt"
        self._powered = ExitStack()

    def power_on(self):
        # A socket's path must be short, which those of pytest's folders are not.
        self._sockets = Path(self._powered.enter_context(tempfile.TemporaryDirectory()))
        self._shell = self._start()
        self._shell.settimeout(PATIENCE_S)
        assert self._read_from_shell() == "ready"

    def _spawn(self, command, **options):
        """The process runs among the sockets, until the power goes."""
        process = subprocess.Popen(
            ["nice", "-n", "5", *map(str, command)],
            cwd=self._sockets,
            stdin=subprocess.PIPE,
            process_group=0,
            **options,
        )
        self._powered.enter_context(process)
        self._powered.callback(_kill, process)
        return process

    def pull_plug(self):
        """The kernel is killed, so all that it has not yet sent to its disk is lost."""
        _kill(self._kernel)

    def cut_power(self):
        """Pulls the plug if it is still in, and clears up."""
        self._powered.close()

    def run(self, command, status=0):
        """Runs a command in the guest's bash as root, and gives all that it printed."""
        self._shell.sendall(command.encode() + b"\0")
        output = self._read_from_shell()
        ended_with = int(self._read_from_shell())
        if status is not None and ended_with != status:
            raise CommandError(f"{command} ended with {ended_with}:\n{output}")
        return output

    def write(self, path, text):
        """It goes in pieces, since a terminal drops what it cannot hold."""
        self.run(f": >{path}")
        whole = text + "\n"
        for start in range(0, len(whole), PIECE):
            self.run(f"printf %s {shlex.quote(whole[start : start + PIECE])} >>{path}")

    def _read_from_shell(self):
        text = bytearray()
        while (byte := self._shell.recv(1)) != b"\0":
            assert byte, f"the guest has stopped:\n{self.console.read_text(errors='replace')}"
            text += byte
        return text.decode(errors="replace")


def _kill(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
