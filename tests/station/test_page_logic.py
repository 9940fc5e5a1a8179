"""Runs the JavaScript unit tests, so that they are part of the one test suite."""

import subprocess
from pathlib import Path

from tests.support.programs import required

UNIT_TESTS = sorted((Path(__file__).parents[1] / "js").glob("*.test.js"))


def test_the_pages_logic():
    assert UNIT_TESTS
    command = [required("node", package="nodejs"), "--test", *UNIT_TESTS]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
