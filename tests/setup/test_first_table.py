"""From an empty folder to a confirmed roll and a lit lamp, with tablectl installed from a wheel."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

from tests.support.first_table import PASSWORD, first_table
from tests.support.tables import cli

CHECKOUT = Path(__file__).parents[2]


def installed_from_a_wheel(folder):
    """The tests' own packages stand in for the index, but not for tablectl itself."""
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={folder}"]
    subprocess.run(build, cwd=CHECKOUT, check=True, capture_output=True)
    venv = folder / "venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    # A folder that a .pth file names is searched, but its own .pth files are not followed.
    packages = next(venv.glob("lib/*/site-packages"))
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    wheel = next(folder.glob("*.whl"))
    install = [
        "install",
        "--quiet",
        "--no-index",
        "--no-deps",
        "--ignore-installed",
        "--no-compile",
    ]
    pip = [venv / "bin/python", "-m", "pip", *install, wheel]
    subprocess.run(pip, check=True, capture_output=True)
    return venv / "bin/tablectl", packages


def test_a_new_user_sets_up_a_table_and_plays(programs, stack, page, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    tablectl, packages = installed_from_a_wheel(tmp_path / "wheel")
    where = [tablectl.with_name("python"), "-c", "import tablectl; print(tablectl.__file__)"]
    assert os.fsencode(packages) in subprocess.check_output(where, cwd=tmp_path)
    data, start = first_table([tablectl], programs, stack, page)
    assert PASSWORD not in start.output()
    assert (data / "lamps.txt").read_text().endswith("pass_odds 1\nskip 1\nfield 1\npuck_6 1\n")
    checked = cli("config", data / "config.toml").stdout
    assert "by the rules 'us, amended'" in checked and "Devices: camera, lamps" in checked
