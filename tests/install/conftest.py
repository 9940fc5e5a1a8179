import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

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
