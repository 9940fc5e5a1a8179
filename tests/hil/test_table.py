"""The service as a process, with Mosquitto, and either fakes at the wire or `--bench FILE -s`."""

import re
import shlex
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.hil.benches import DEVICES, RealBench, WiredBench
from tests.support.clients import Client, write_config
from tests.support.programs import eventually

UNIT = (Path(__file__).parents[2] / "systemd/tablectl.service").read_text()
pytestmark = pytest.mark.timeout(1800)  # a person may be doing the throwing


def pytest_generate_tests(metafunc):
    real = metafunc.config.getoption("--bench")
    metafunc.parametrize("bench", [Path(real)] if real else DEVICES, indirect=True, ids=str)


@pytest.fixture
def bench(request, tmp_path, stack):
    named = request.param
    return RealBench(named) if isinstance(named, Path) else WiredBench(named, tmp_path, stack)


@pytest.fixture
def table(bench, mosquitto, programs, tmp_path, stack):
    config, client = (
        write_config(tmp_path, mosquitto.broker, "", bench.devices),
        Client(stack, mosquitto.broker),
    )
    service = programs.start(*bench.program, "run", "--config", config)
    stack.callback(lambda: print(service.output()))
    if bench.config.serial:  # the two that are nearest to hand, on a bench with no others
        eventually(lambda: len(client.latest("status").get("dice", ())) >= 2)
        assert client.send("enrol", add=list(client.latest("status")["dice"])[:2])["ok"]
    all_well(client)
    return SimpleNamespace(client=client, service=service, config=config)


def all_well(client):
    def look():
        devices = client.latest("status").get("devices")
        return devices and all(device["ok"] for device in devices.values())

    eventually(look)


def proposal_of(client, faces):
    proposal = eventually(lambda: client.latest("state")["proposal"])
    assert proposal.get("dice") == faces, proposal
    return proposal


def test_throws_reach_the_lamps_and_subscribers_through_an_unplugging(bench, table):
    client = table.client
    for number in range(1, 4):
        bench.press("dice_out")
        eventually(lambda: client.latest("state")["throw"] == "out")
        faces = bench.throw()
        proposal_of(client, faces)
        assert bench.shows(client.latest("state")["signals"])
        bench.press("confirm")
        roll = eventually(lambda n=number: client.events("roll")[n - 1 :])[0]
        assert (roll["dice"], roll["accepted"]) == (faces, "confirmed")
        decided = [
            name for name, area in roll["areas"].items() if area["result"] in ("win", "lose")
        ]
        puck = ["puck_on", f"puck_{roll['point']}"] if roll["point"] else ["puck_off"]
        assert bench.shows([*decided, *puck, f"first_{faces[0]}", f"second_{faces[1]}"])
        if number == 2:
            bench.unplug()
            client.device("serial" if bench.config.serial else "camera", False)
            assert bench.shows(["fault"], and_nothing_else=False)
            bench.plug_in()
            all_well(client)
    point = client.send("void")["state"]["point"]
    assert bench.shows(["puck_on", f"puck_{point}"] if point else ["puck_off"])


def test_play_goes_on_with_no_broker_and_no_screen(bench, table, mosquitto):
    mosquitto.stop()
    for key in "no_roll", "confirm":
        a, b = bench.throw()
        assert bench.shows(["waiting", f"first_{a}", f"second_{b}"], and_nothing_else=False)
        bench.press(key)
    assert bench.shows(
        ["puck_off" if a + b in (2, 3, 7, 11, 12) else f"puck_{a + b}", "any_seven"],
        and_nothing_else=False,
    )
    mosquitto.start()
    events = table.client.send("events", after=0)["events"]
    assert [event["type"] for event in events[-4:]] == ["proposal", "no_roll", "proposal", "roll"]
    assert events[-1]["dice"] == [a, b]


@pytest.mark.parametrize("crash", [False, True], ids=["stop", "crash"])
def test_the_lamps_are_blanked(bench, table, crash):
    table.client.send("roll", dice=[3, 3])
    assert bench.shows(["puck_6"], and_nothing_else=False)
    (table.service.kill if crash else table.service.terminate)()
    table.service.wait()
    if crash:  # as systemd then does
        *arguments, _ = shlex.split(re.search(r"ExecStopPost=\S+ (.*)", UNIT)[1])
        subprocess.run([*bench.program, *arguments, table.config], check=True)
    assert bench.shows([])
