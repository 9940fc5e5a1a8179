import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.programs import required

UNITS = sorted((Path(__file__).parents[2] / "systemd").glob("*.service"))


@pytest.mark.parametrize("unit", UNITS, ids=lambda unit: unit.name)
def test_systemd_accepts_the_unit(unit, tmp_path):
    analyze, copy = required("systemd-analyze", package="systemd"), tmp_path / unit.name
    copy.write_text(unit.read_text().replace("/opt/tablectl/bin", str(Path(sys.executable).parent)))
    command = [analyze, "verify", "--recursive-errors=no", copy]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
