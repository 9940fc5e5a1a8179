"""The manual's example for people who write their own displays, run as they would run it."""

import re
import subprocess
import sys
from pathlib import Path


def test_the_example_passes(tmp_path):
    page = (Path(__file__).parents[1] / "docs/programmers.md").read_text()
    (tmp_path / "test_display.py").write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    command = [sys.executable, "-m", "pytest", "-p", "tablectl.testing", "-q"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert "2 passed" in run.stdout, run.stdout
