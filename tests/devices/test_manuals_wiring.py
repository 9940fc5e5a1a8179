"""Parts wired as docs/hardware.md says, and driven by the example config."""

import re
from contextlib import closing
from pathlib import Path

import pytest

from tablectl.config.lamps.lamp_map import ready_map
from tablectl.config.table.file import load_config
from tablectl.devices.gpio import Header
from tablectl.service.wiring import lamps_of
from tablectl.sim.pins import SimulatedPins
from tests.support import leds
from tests.support.tables import cli

MANUAL = (Path(__file__).parents[2] / "docs/hardware.md").read_text()
GPIO = {
    name: int(pin) for name, pin in re.findall(r"^\| ([\w ]+) \| (\d+) \| \d+ \|", MANUAL, re.M)
}
REGISTERS = '[lamps.chain]\ndriver = "74hc595"\nmap = "craps"\n'


def example_with(section, lines):
    """The example config, with this many lines uncommented from the section's heading on."""
    before, after = cli("config").stdout.split(f"#   [{section}]\n")
    return before + f"[{section}]\n" + after.replace("#   ", "", lines)


def loaded(tmp_path, text):
    (tmp_path / "config.toml").write_text(text)
    return load_config(str(tmp_path / "config.toml"))


def lit(config, lamp):
    """The pull-up holds the registers' outputs off, unless the enable pin is driven low."""
    pins = SimulatedPins()
    with closing(lamps_of(config, Header(lambda: pins))) as lamps:
        lamps.show({lamp: "point"})
        assert lamps.health.ok
        enable = pins.pin(GPIO["Enable"])
        if enable.function != "output" or enable.state:
            return set()
        wired = leds.wired(ready_map("craps"), 1)
        return set(leds.alight(config.lamps.chain.driver, pins.bus.sent, wired))


@pytest.mark.parametrize("driver", ["tpic6b595", "74hc595"])
def test_registers_light_with_no_word_of_their_enable_pin(tmp_path, driver):
    text = example_with("lamps.chain", 2).replace('driver = "sk9822"', f'driver = "{driver}"')
    assert lit(loaded(tmp_path, text), "hard_8") == {"hard_8"}


def test_the_examples_buttons_are_the_manuals(tmp_path):
    pins = loaded(tmp_path, example_with("buttons", 3)).buttons.pins
    assert pins == {key: GPIO[key.capitalize().replace("_", " ")] for key in pins}
    assert len(pins) == 3


@pytest.mark.parametrize("more", ["enable_pin = false", "[buttons]\nconfirm = 18"])
def test_the_enable_pin_is_left_alone_if_the_config_has_another_use_for_it(tmp_path, more):
    assert lit(loaded(tmp_path, REGISTERS + more), "hard_8") == set()


def test_a_lamp_on_the_enable_pin_keeps_it(tmp_path):
    config = loaded(tmp_path, REGISTERS + "[lamps.pins]\nfield = 18")
    assert (lit(config, "field"), lit(config, "hard_8")) == (set(), {"hard_8"})
