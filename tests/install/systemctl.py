"""Stands in for systemctl in the scratch root $ROOT: it runs the units' own commands there.

As for a unit of Type=notify, `restart` succeeds only once the program says that it is ready.
$ROOT/run/UNIT.flags may hold more arguments for the unit, such as a free port.
"""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

UNITS = ("tablectl", "tablectl-station")


def main_pid(root, unit):
    """It is 0 unless the very process that we started is alive."""
    try:
        pid = (root / f"run/{unit}.pid").read_text()
        return int(pid) if bytes(root) in Path(f"/proc/{pid}/cmdline").read_bytes() else 0
    except OSError:
        return 0


def stop(root, unit):
    if pid := main_pid(root, unit):
        os.kill(pid, signal.SIGTERM)
    while main_pid(root, unit):
        time.sleep(0.005)


def start(root, unit):
    text = (root / f"etc/systemd/system/{unit}.service").read_text()
    words = re.search("^ExecStart=(.*)", text, re.M)[1].split()
    command = [f"{root}{word}" if word.startswith("/") else word for word in words]
    flags = root / f"run/{unit}.flags"
    command += flags.read_text().split() if flags.exists() else []
    name = f"tablectl-test-{os.getpid()}-{unit}"
    (root / "run").mkdir(exist_ok=True)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as notified:
        notified.bind(f"\0{name}")
        notified.settimeout(0.01)
        with (root / f"run/{unit}.log").open("a") as log:
            environment = os.environ | {"NOTIFY_SOCKET": f"@{name}"}
            process = subprocess.Popen(
                command, env=environment, stdout=log, stderr=log, start_new_session=True
            )
        (root / f"run/{unit}.pid").write_text(str(process.pid))
        while process.poll() is None:
            try:
                return b"READY=1" in notified.recv(99)
            except TimeoutError:
                continue
    return False


def systemctl(root, arguments):
    verb, *named = (word for word in arguments if not word.startswith("--"))
    units = [unit for unit in named if unit in UNITS]
    if verb == "show":
        print(*(main_pid(root, unit) for unit in units), sep="\n")
    if verb == "is-active":
        return all(main_pid(root, unit) for unit in units)
    if verb in ("stop", "restart"):
        for unit in units:
            stop(root, unit)
    return verb != "restart" or all([start(root, unit) for unit in units])  # noqa: C419


if __name__ == "__main__":
    sys.exit(not systemctl(Path(os.environ["ROOT"]), sys.argv[1:]))
