"""The manual's recipes for devices, followed to the letter and run at a real table."""

import os
from contextlib import ExitStack
from pathlib import Path

from tablectl.config.lamps.lamp_map import ready_map
from tablectl.mqtt.broker.embedded import embedded_broker
from tablectl.sim.hardware import SimulatedHardware
from tests.recipes.following import Followed
from tests.support import leds
from tests.support.clients import Client, running, write_config
from tests.support.programs import eventually
from tests.support.tables import cli

PAGE = "docs/recipes.md"


def test_a_new_sensor(tmp_path):
    copy = Followed(PAGE, "A new sensor", tmp_path)
    (section,) = copy.examples["toml"]
    (sure, unsure), doctor = copy.call(throw_down_the_pipe, section)
    assert (sure["source"], sure["status"], sure["dice"]) == ("pipe", "ok", [3, 4])
    assert (unsure["status"], unsure["guess"]) == ("unsure", [3])
    assert ["ok", "pipe"] in [line.split()[:2] for line in doctor.splitlines()]


def throw_down_the_pipe(section):
    with ExitStack() as stack:
        broker = stack.enter_context(embedded_broker(0))
        client = Client(stack, broker)
        config = write_config(Path.cwd(), broker, sections=section)
        os.mkfifo("throws")
        with running(config):
            client.device("pipe", ok=True)
            Path("throws").write_text("3 4\n3 seven\n")
            eventually(lambda: len(client.events("proposal")) == 2)
        return client.events("proposal"), cli("doctor", "--config", config).stdout


def test_a_new_lamp_driver(tmp_path):
    copy = Followed(PAGE, "A new lamp driver", tmp_path)
    (section,) = copy.examples["toml"]
    lit = copy.call(roll_a_seven, section)
    assert (lit["pass"], lit["puck_off"]) == ((0, 102, 0), (102, 102, 102))
    assert "puck_on" not in lit


def roll_a_seven(section):
    """Gives the colour of each lamp that a WS2801 strip shows, once the pass line is lit."""
    lamps = leds.wired(ready_map("craps"), 3)

    def lit(sent):
        colours = [tuple(sent[at : at + 3]) for at in range(0, len(sent), 3)]
        shown = {lamp: rgb for lamp, rgb in zip(lamps, colours, strict=True) if any(rgb)}
        return shown if "pass" in shown else None

    with ExitStack() as stack:
        broker = stack.enter_context(embedded_broker(0))
        hardware = stack.enter_context(SimulatedHardware(0))
        client = Client(stack, broker)
        with running(write_config(Path.cwd(), broker, sections=section), hardware):
            client.device("lamps", ok=True)
            assert client.send("roll", dice=[3, 4])["ok"]
            return eventually(lambda: lit(hardware.pins.bus.sent))
