"""A scratch root that the installer works on, and that can lose its power and boot again."""

import os
import subprocess
import sys
from pathlib import Path

from tests.install import systemctl


class Machine:
    def __init__(self, folder):
        self.root, self.opt = folder / "root", folder / "root/opt/tablectl"
        self._hook = folder / "hook.sh"
        program = folder / "systemctl"
        program.write_text(f'#!/bin/sh\nexec {sys.executable} -IS {systemctl.__file__} "$@"\n')
        program.chmod(0o755)
        self.environment = {"ROOT": self.root, "SYSTEMCTL": program, "TRIAL_S": "0"}
        self.environment |= {"PYTHON": sys.executable, "BASH_ENV": self._hook}

    def install(self, installer, *arguments, after_each_step=":"):
        """Each change that matters to a table is a `mv` or an `rm`, and those are the steps."""
        wrappers = (f'{name}() {{ command {name} "$@" && step; }}' for name in ("mv", "rm"))
        self._hook.write_text("\n".join([f"step() {{ {after_each_step}; }}", *wrappers, ""]))
        command = ["bash", installer, "--root", self.root, *arguments]
        environment = os.environ | self.environment
        return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)

    def power_off(self):
        for unit in systemctl.UNITS:
            systemctl.stop(self.root, unit)

    def boot(self):
        """Does as systemd would with the units that are enabled."""
        self.power_off()
        upgrade = self.root / "etc/systemd/system/multi-user.target.wants/tablectl-upgrade.service"
        if upgrade.is_symlink() and (self.opt / "fallback").exists():
            self.install(self.opt / "installer/install.sh", "--finish")
        else:
            command = [self.environment["SYSTEMCTL"], "restart", *systemctl.UNITS]
            subprocess.run(command, env=os.environ | {"ROOT": self.root}, check=False)

    def version(self):
        """It is None unless both units are running."""
        if not all(systemctl.main_pid(self.root, unit) for unit in systemctl.UNITS):
            return None
        pid = systemctl.main_pid(self.root, "tablectl")
        python = Path(f"/proc/{pid}/cmdline").read_text().split("\0")[0]
        folder = Path(python).parents[1]
        return folder.name.partition("-")[0] if folder.parent.name == "versions" else "0.1.0"
