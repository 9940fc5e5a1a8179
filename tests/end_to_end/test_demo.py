import random
import re
import signal
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.request import urlopen

from tests.support.programs import eventually, listening

ROOT = Path(__file__).parents[2]
ROLL = re.compile(r"^ +\d+  (\d)-(\d)  (\w+)", re.MULTILINE)


def test_the_demo_plays_through_the_camera_and_ends_by_itself(programs):
    demo = programs.tablectl("demo", "--rolls", 3, "--seed", 1, "--pause", 0, "--port", 0)
    assert demo.wait() == 0
    rolls, rng = ROLL.findall(demo.output()), random.Random(1)
    assert sorted(map(int, rolls[0][:2])) == sorted(rng.randint(1, 6) for _ in range(2))
    assert [source for *_, source in rolls] == ["camera"] * 3


def test_ctrl_c_stops_everything_cleanly(programs):
    demo = programs.tablectl("demo", "--port", 0)
    eventually(lambda: "Ctrl-C" in demo.output())
    ports = [int(port) for port in re.findall(r"127\.0\.0\.1:(\d+)", demo.output())]
    with urlopen(f"http://127.0.0.1:{ports[0]}/station.js") as response:
        assert response.status == 200
    demo.send_signal(signal.SIGINT)
    assert demo.wait() == 0
    assert not re.search("Traceback|ERROR|WARNING", demo.output())
    assert [listening(port) for port in ports] == [False, False]


def test_the_wheel_has_every_file_of_the_packages(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        packed = set(wheel.namelist())
    files = [
        path for name in ("tablectl", "firmware_bridge") for path in (ROOT / name).rglob("*.*")
    ]
    assert {str(path.relative_to(ROOT)) for path in files if path.suffix != ".pyc"} <= packed
