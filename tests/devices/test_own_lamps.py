"""Colour orders, white LEDs, a house's colours, shared LEDs, and LEDs that are lit by number."""

from contextlib import closing
from itertools import pairwise, permutations

import pytest

from tablectl.config.table.file import Config, load_config
from tablectl.config.table.simulated import with_simulated_devices
from tablectl.devices.gpio import Header
from tablectl.devices.lamps import panel
from tablectl.service.wiring import lamps_of, raw_chain_of
from tablectl.sim.pins import SimulatedPins
from tests.support import leds

OWN = '[lamps.chain.colours]\npoint = "#FF8040"\nwin = " Blue"\n'


@pytest.fixture
def pins():
    return SimulatedPins()


@pytest.fixture
def configured(tmp_path):
    def load(driver, more="", layout="pass 1"):
        (tmp_path / "map.txt").write_text(layout)
        chain = f'[lamps.chain]\ndriver = "{driver}"\nmap = "map.txt"\n{more}'
        (tmp_path / "c.toml").write_text(chain)
        return load_config(str(tmp_path / "c.toml"))

    return load


def sent(config, pins, signals):
    with closing(lamps_of(config, Header(lambda: pins))) as lamps:
        lamps.show(signals)
        return pins.bus.sent


@pytest.mark.parametrize("order", ["".join(letters) for letters in permutations("rgb")])
def test_any_colour_order(configured, pins, order):
    settings = f'brightness = 100\ncolour_order = "{order.upper()}"\n{OWN}'
    wanted = [{"r": 0xFF, "g": 0x80, "b": 0x40}[letter] for letter in order]
    signals = {"pass": "point"}
    assert leds.pulsed_bytes(sent(configured("ws2812", settings), pins, signals)) == wanted
    assert list(sent(configured("apa102", settings), pins, signals)[5:8]) == wanted


def test_an_sk6812_makes_white_with_its_white_led(configured, pins):
    config = configured("sk6812", "brightness = 100\n", "pass 1\nfield 1\ncome 1")
    data = sent(config, pins, {"pass": "point", "come": "lose"})
    assert leds.pulsed_bytes(data) == [0, 0, 0, 255, 0, 0, 0, 0, 0, 255, 0, 0]
    config = configured("sk6812", f'brightness = 100\ncolour_order = "wrgb"\n{OWN}')
    assert leds.pulsed_bytes(sent(config, pins, {"pass": "point"})) == [0x40, 0xBF, 0x40, 0]


def test_the_cap_on_current_goes_by_the_houses_colours_and_the_white_led(configured, pins):
    config = configured("sk6812", f"brightness = 100\nmax_milliamps = 600\n{OWN}", "pass 100")
    drawn = 100 + sum(leds.pulsed_bytes(sent(config, pins, {"pass": "point"}))) / 255 * 20
    assert 570 < drawn <= 600


@pytest.mark.parametrize(
    ("signals", "shown"),
    [
        ({"place_6": "lose", "lay_6": "win", "puck_6": "point"}, "win"),
        ({"place_6": "lose", "puck_6": "point"}, "lose"),
        ({"puck_6": "point", "field": "win"}, "point"),
        ({"field": "win"}, None),
    ],
)
def test_a_shared_led_shows_the_strongest_signal(configured, pins, signals, shown):
    config = configured("apa102", layout="puck_6 + place_6 + lay_6 1")
    assert leds.alight("apa102", sent(config, pins, signals), ["led"]).get("led") == shown


def test_a_pin_can_be_shared_and_its_lamps_keep_their_own_levels(configured, pins):
    config = configured("apa102", '[lamps.pins]\n"field+come" = 5')
    with closing(lamps_of(config, Header(lambda: pins))) as lamps:
        lamps.show({"come": "win"})
        assert pins.pin(5).state
        assert lamps.levels == {"field": False, "come": True, "pass": False}


def test_lamps_that_take_turns_cannot_flash_a_shared_led_fast(configured, pins, monkeypatch):
    now = 0
    monkeypatch.setattr(panel.time, "monotonic", lambda: now)
    monkeypatch.setattr(panel, "STEP_S", 60)
    lit = []
    config = configured("74hc595", layout="pass + come")
    with closing(lamps_of(config, Header(lambda: pins))) as lamps:
        for step in range(200):
            now = step / 20
            lamps.show([{"pass": "point"}, {}, {"come": "point"}, {}][step % 4])
            lit.append(any(pins.bus.sent))
    assert 20 < sum(after > before for before, after in pairwise(lit)) <= 30


@pytest.mark.parametrize("driver", leds.DECODERS)
def test_exactly_one_led_is_lit_by_its_number_with_no_map(configured, pins, driver):
    config = configured(driver, layout="not a map at all")
    with closing(raw_chain_of(config, Header(lambda: pins), 20)) as chain:
        for number in 1, 9, 20:
            chain.light(number)
            assert list(leds.alight(driver, pins.bus.sent, range(1, 21))) == [number]
        with pytest.raises(ValueError, match="no LED 21"):
            chain.light(21)
    assert not leds.alight(driver, pins.bus.sent, range(20))


def test_a_simulated_table_has_a_pin_for_every_place_of_the_puck(pins):
    config = with_simulated_devices(Config(), ())
    wired = config.lamps.pins
    with closing(lamps_of(config, Header(lambda: pins))) as lamps:
        for point in 2, 3, 4, 11, 12:
            lamps.show({f"puck_{point}": "point"})
            assert [lamp for lamp in wired if pins.pin(wired[lamp]).state] == [f"puck_{point}"]
