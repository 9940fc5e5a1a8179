"""Upgrades a real release in a scratch root: python -m tests.install.upgrade_from COMMIT [ROLLS].

The release's own installer lays it out, and it plays a night. The upgrade is then killed after each
of its steps in turn. Each time the machine boots, must have every roll, and must take another.
This needs git's history, Mosquitto and a package index, so it is not part of the suite.
"""

import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from itertools import count
from pathlib import Path

from tablectl.mqtt.sender import sender
from tablectl.version import VERSION
from tests.install.machine import Machine
from tests.support.clients import TOPICS
from tests.support.programs import Mosquitto, Programs

CLONE = Path(__file__).parents[2]
INSTALLER = CLONE / "systemd/install.sh"


def sh(command):
    subprocess.run(command, shell=True, check=True)


def succeeded(result):
    assert result.returncode == 0, result.stdout + result.stderr


class Night:
    def __init__(self, machine, stack):
        root = machine.root
        settings = (root / "etc/mosquitto/conf.d/tablectl.conf").read_text()
        settings = re.sub("listener.*", "", settings).replace(" /etc/", f" {root}/etc/")
        broker = Mosquitto(Programs(root.parent, stack), settings).start().broker
        (root / "run").mkdir(exist_ok=True)
        flags = f"--broker {broker}"
        (root / "run/tablectl.flags").write_text(f"{flags} --data {root}/var/lib/tablectl")
        (root / "run/tablectl-station.flags").write_text(f"{flags} --port 0")
        password = (root / "etc/tablectl/accounts/stick.password").read_text()
        self._account = replace(broker, username="stick", password=password)
        self._random, self._last = random.Random(1), None

    def play(self, rolls):
        """The table must be just where the last acknowledged roll left it."""
        with sender(self._account, TOPICS, "stick") as station:
            if self._last:
                asked = {"cmd": "events", "after": self._last["seq"] - 1}
                assert station.send(asked, 60)["events"] == [self._last]
            for _ in range(rolls):
                station.send({"cmd": "bet", "player": 1, "bet": "field", "amount": 1000}, 60)
                dice = [self._random.randint(1, 6) for _ in range(2)]
                self._last = station.send({"cmd": "roll", "dice": dice}, 60)["event"]
        return self._last["seq"]


def put_back_the_release(machine, saved):
    """The journal and a finished build are kept."""
    machine.power_off()
    for folder in machine.opt.glob(f"versions/{VERSION}-*"):
        folder.rename(saved / folder.name)
    shutil.rmtree(machine.opt)
    sh(f"cp -al {saved}/opt {machine.opt} && mkdir -p {machine.opt}/versions")
    sh(f"rm -r {machine.root}/etc && cp -a {saved}/etc {machine.root}/etc")
    for folder in saved.glob(f"{VERSION}-*"):
        folder.rename(machine.opt / "versions" / folder.name)


def main(folder, stack, commit, rolls=1500):
    os.environ.pop("PYTHONPATH", None)  # Each version must run its own code.
    machine, saved = Machine(folder), folder / "saved"
    stack.callback(machine.power_off)
    sh(f"mkdir {folder}/old {saved} && git -C {CLONE} archive {commit} | tar -xC {folder}/old")
    succeeded(machine.install(folder / "old/systemd/install.sh", "--table", "t1"))
    sh(f"cp -al {machine.opt} {saved}/opt && cp -a {machine.root}/etc {saved}/etc")
    succeeded(machine.install(INSTALLER, "--save-wheels", folder / "wheels"))
    sh(f"mkdir -p {folder}/new/tablectl && cp -r {CLONE}/systemd {folder}/new")
    shutil.copy(CLONE / "tablectl/version.py", folder / "new/tablectl")
    upgrade = folder / "new/systemd/install.sh", "--wheels", folder / "wheels"
    night = Night(machine, stack)
    machine.boot()
    released = machine.version()
    print(f"{commit} played to event {night.play(int(rolls))}.", flush=True)
    for step in count(1):
        (folder / "steps").write_text("")
        kill = f"echo >>{folder}/steps; [ $(wc -l <{folder}/steps) != {step} ] || kill -9 $$"
        result = machine.install(*upgrade, after_each_step=kill)
        if result.returncode != -9:
            break
        machine.boot()
        print(f"Killed after step {step}: {machine.version()}, event {night.play(1)}.", flush=True)
        put_back_the_release(machine, saved)
    succeeded(result)
    assert machine.version() == VERSION
    print(f"Upgraded to {VERSION}, event {night.play(100)}.")
    for version in released, VERSION:
        succeeded(machine.install(machine.opt / "installer/install.sh", "--rollback"))
        assert machine.version() == version
        print(f"--rollback gave {version}, event {night.play(100)}.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as entered:
        main(Path(scratch), entered, *sys.argv[1:])
