import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.install.machine import Machine
from tests.install.releases import JOURNAL, PROGRAM, SYSTEMD, UNIT
from tests.support.programs import required

INSTALLER = Path(__file__).parents[2] / "systemd/install.sh"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Runs the installer into a scratch root. The tests' own packages stand in for the index."""
    required("systemd-sysusers", package="systemd")
    required("mosquitto_passwd", package="mosquitto")
    monkeypatch.setenv("PYTHONPATH", sysconfig.get_path("purelib"))
    offline = {"PYTHON": sys.executable, "PIP_NO_INDEX": "1", "PIP_NO_BUILD_ISOLATION": "0"}
    offline |= {"PIP_IGNORE_INSTALLED": "1", "PIP_NO_DEPS": "1"}

    def run(*arguments):
        command = [INSTALLER, "--root", tmp_path / "root", *arguments]
        return subprocess.run(
            command, env=os.environ | offline, capture_output=True, text=True, check=False
        )

    return run


@pytest.fixture
def machine(tmp_path, stack):
    """It is laid out as version 0.1.0 left it, and is running."""
    required("systemd-sysusers", package="systemd")
    machine = Machine(tmp_path)
    (tmp_path / "tools").mkdir()
    (tmp_path / "tools/pip").symlink_to(Path(sysconfig.get_path("purelib"), "pip"))
    machine.environment["PYTHONPATH"] = tmp_path / "tools"
    files = {
        "opt/tablectl/bin/tablectl": f"#!{sys.executable} -IS{PROGRAM.format(fails='')}main()",
        "opt/tablectl/lib/package.py": "",
        "etc/tablectl/config.toml": 'table = "t1"\n',
        JOURNAL: "a night's play",
        UNIT: (SYSTEMD / "tablectl.service").read_text() + "# 0.1.0\n",
        UNIT.replace(".s", "-station.s"): (SYSTEMD / "tablectl-station.service").read_text(),
    }
    for name, text in files.items():
        (machine.root / name).parent.mkdir(parents=True, exist_ok=True)
        (machine.root / name).write_text(text)
    (machine.opt / "bin/tablectl").chmod(0o755)
    stack.callback(machine.power_off)
    machine.boot()
    return machine
