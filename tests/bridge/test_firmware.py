import os
import subprocess
import tty
from pathlib import Path

import pytest

from tablectl.devices.dice.serial_dice import SerialDice
from tablectl.table.throws.readings import Expected
from tests.bridge.scenarios import SCENARIOS
from tests.support.programs import eventually, required

ROOT = Path(__file__).parents[2]
ON_THE_PATH = os.environ | {"MICROPYPATH": f"{ROOT}:.frozen"}


def micropython():
    return required(
        "micropython",
        package="micropython (Debian 12 has none: install micromamba, and make test brings it)",
    )


@pytest.mark.parametrize("name", SCENARIOS)
def test_on_cpython(name):
    SCENARIOS[name]()


@pytest.mark.parametrize("name", SCENARIOS)
def test_on_micropython(name):
    script = f"from tests.bridge.scenarios import {name}; {name}(); print('done')"
    command = [micropython(), "-c", script]
    run = subprocess.run(command, env=ON_THE_PATH, capture_output=True, text=True, check=False)
    assert run.stdout + run.stderr == "done\n"


def test_the_main_loop_on_micropython_speaks_to_the_real_driver(stack):
    board_end, host_end = os.openpty()
    tty.setraw(host_end)
    command = [micropython(), ROOT / "tests/bridge/board.py"]
    board = subprocess.Popen(command, stdin=board_end, stdout=board_end, env=ON_THE_PATH)
    for end in board_end, host_end:
        stack.callback(os.close, end)
    stack.callback(board.wait)
    stack.callback(board.kill)
    serial, readings = SerialDice(os.ttyname(host_end), 115_200), []
    serial.start(readings.append)
    stack.callback(serial.stop)
    eventually(lambda: serial.health().detail.code == "health.no_dice_enrolled")
    eventually(lambda: len(serial.electronic_dice()) == 2)
    serial.expect(Expected(enrolled=("000000a1", "000000b2")))
    assert [(reading.faces, reading.doubt) for reading in eventually(lambda: readings)] == [
        ((2, 5), None)
    ]
    assert serial.health().ok
