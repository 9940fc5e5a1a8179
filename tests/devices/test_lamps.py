import json
import random
from contextlib import ExitStack
from dataclasses import replace
from itertools import pairwise

import pytest

from tablectl.config.lamps.lamp_map import ready_map
from tablectl.config.table.devices import ChainConfig
from tablectl.devices.gpio import Header
from tablectl.devices.lamps import panel, strips
from tablectl.devices.lamps.drivers import open_chain
from tablectl.devices.lamps.panel import Bank, Lamps
from tablectl.devices.lamps.patterns import LOOKS, Flasher
from tablectl.devices.lamps.pins import Pins
from tablectl.language.message import Message
from tablectl.rules.craps.bets import BETS
from tablectl.service.wiring import chain_of
from tablectl.sim.pins import SimulatedPins
from tests.support import leds
from tests.support.faults import fails_with
from tests.support.programs import eventually
from tests.support.tables import cli

CRAPS = [(3, 4), (1, 1), (2, 2), (5, 6), (3, 3), (1, 3), (4, 5), (6, 6), (2, 5)]
BARBUDI = [(1, 4), (2, 3), (5, 6), (3, 4), (1, 2), (4, 4), (3, 3)]


def chain(driver, game="craps", **settings):
    pins, stack = SimulatedPins(), ExitStack()
    config = ChainConfig(driver=driver, map=game, **settings)
    lamps = leds.wired(ready_map(game), 1 if "595" in driver else 3)
    # A driver knows nothing of sharing, so here each LED has one plain name.
    opened = open_chain(replace(chain_of(config), lamps=lamps), Header(lambda: pins), stack)
    return opened, pins, lamps


def play(game, rolls, *more):
    opening = ['{"cmd":"seat","players":[1,2]}']
    if game == "barbudi":
        opening += [f'{{"cmd":"draw","player":{n},"die":{n}}}' for n in (1, 2)]
    lines = [*opening, *(f'{{"cmd":"roll","dice":[{a},{b}]}}' for a, b in rolls), *more]
    replies = cli("play", "--game", game, "--rules", "us", stdin="\n".join(lines)).stdout
    return [json.loads(line) for line in replies.splitlines()[len(opening) :]]


def expected(event, state):
    """From the event, as a dealer would read it."""
    a, b = event["dice"]
    shown = {f"first_{a}": "point", f"second_{b}": "point"}
    if state["game"] == "craps":
        shown[f"puck_{event['point'] or 'off'}"] = "point"
        results = {name: area["result"] for name, area in event["areas"].items()}
        return shown | {
            name: result for name, result in results.items() if result in ("win", "lose")
        }
    role = "shooter" if state["thrower"] == state["shooter"] else "fader"
    shown |= {f"{role}_throws": "point", f"seat_{state['thrower']}": "point"}
    if event["outcome"] != "no_decision":
        shown |= {"shooter_wins": "lose", "fader_wins": "lose", event["outcome"]: "win"}
    return shown


@pytest.mark.parametrize("driver", leds.DECODERS)
@pytest.mark.parametrize(("game", "rolls"), [("craps", CRAPS), ("barbudi", BARBUDI)])
def test_whole_hands_decode_to_the_right_areas(driver, game, rolls):
    opened, pins, lamps = chain(driver, game)
    for reply in play(game, rolls):
        signals, wanted = reply["state"]["signals"], expected(reply["event"], reply["state"])
        assert opened.write(signals, signals) is None
        wanted = {
            lamp: "595" in driver or signal for lamp, signal in wanted.items() if lamp in lamps
        }
        assert leds.alight(driver, pins.bus.sent, lamps) == wanted


def test_whole_hands_on_direct_pins():
    wiring = {"puck_off": 2, "puck_4": 3, "pass": 4, "dont_pass": 5, "field": 6, "place_6": 12}
    for active_high in True, False:
        pins = SimulatedPins()
        with ExitStack() as stack:
            opened = Pins(wiring, active_high, Header(lambda pins=pins: pins), stack)
            for reply in play("craps", CRAPS):
                opened.write(reply["state"]["signals"], {})
                on = {lamp for lamp, pin in wiring.items() if pins.pin(pin).state == active_high}
                assert on == expected(reply["event"], reply["state"]).keys() & wiring.keys()


def test_the_craps_map_has_both_ends_and_the_centre():
    lines = leds.wired(ready_map("craps"), 1)
    assert sum(lamp in BETS for lamp in lines) >= 60
    assert (lines.count("field"), lines.count("puck_6"), lines.count("hard_8")) == (2, 2, 1)


@pytest.mark.parametrize(
    ("ending", "bonus_board"),
    [
        ('{"cmd":"void"}', {"all_has_4", "small_has_4"}),
        ('{"cmd":"dice_out"}', {"all_has_4", "small_has_4", "all_has_11", "tall_has_11"}),
    ],
)
def test_a_void_or_dice_out_puts_the_rolls_lamps_out(ending, bonus_board):
    *_, rolled, ended = play("craps", [(2, 2), (5, 6)], ending)
    assert rolled["state"]["signals"]["field"] == "win"
    assert ended["state"]["signals"].keys() - {"dice_out"} == {"puck_on", "puck_4", *bonus_board}


@pytest.mark.parametrize("driver", ["sk9822", "ws2812"])
def test_brightness_and_current_are_capped(driver):
    opened, pins, lamps = chain(driver, brightness=50, max_milliamps=1500)

    def shown(lit, signals):
        opened.write(lit, signals)
        return [part for led in leds.DECODERS[driver](pins.bus.sent, len(lamps)) for part in led]

    one, every = {"pass": "point"}, dict.fromkeys(lamps, "point")
    assert max(shown(one, one)) == 127
    assert 1350 < len(lamps) + sum(shown(every, every)) / 255 * 20 <= 1500
    assert max(shown(one, every)) == max(shown(every, every))  # no pulsing as others flash


def test_registers_past_their_cap_drop_losses_first_and_say_so():
    opened, pins, lamps = chain("tpic6b595", max_milliamps=90)
    signals = {"dont_pass": "lose", "pass": "win", "puck_off": "point"}
    assert opened.write(signals, signals) == Message("health.outputs_dark", count=2)
    assert leds.alight("tpic6b595", pins.bus.sent, lamps).keys() == {"pass", "puck_off"}


def test_registers_are_cleared_before_they_are_enabled():
    pins, seen = SimulatedPins(), []
    pins.bus.write = lambda data: seen.append((any(data), pins.pin(18).function))
    config = ChainConfig(driver="74hc595", map="craps", enable_pin=18)
    with ExitStack() as stack:
        open_chain(chain_of(config), Header(lambda: pins), stack)
        assert (seen, pins.pin(18).state) == ([(False, "input")], False)


def test_a_strip_too_long_for_the_spi_buffer_says_how_to_mend_it(monkeypatch, tmp_path):
    (tmp_path / "bufsiz").write_text("4096\n")
    monkeypatch.setattr(strips, "SPI_BUFFER", tmp_path / "bufsiz")
    with fails_with("health.spi_buffer_small"):
        chain("ws2812")
    assert chain("ws2812", "barbudi")


def test_each_signal_has_its_own_rhythm_and_colour_and_holds():
    flasher, signals = Flasher(), {signal: signal for signal in LOOKS}
    frames = [flasher.lit(signals, n / 50) for n in range(50 * 120)]
    shares = sorted(sum(signal in lit for lit in frames[-3000:]) / 3000 for signal in LOOKS)
    assert shares == pytest.approx([0.2, 0.5, 0.9, 1], abs=0.02)
    assert frames[0] == signals
    assert len({look.colour for look in LOOKS.values()}) == 4


def test_no_lamp_flashes_over_three_times_a_second_however_the_signals_change():
    rng, flasher, signals, before, flashes = random.Random(1), Flasher(), {}, None, []
    for step in range(30_000):
        if rng.random() < 0.1:
            signals = {lamp: rng.choice(list(LOOKS)) for lamp in "ab" if rng.random() < 0.7}
        now = flasher.lit(signals, step / 100).get("a")
        flashes += [step / 100] * (now not in (None, before))
        before = now
    assert len(flashes) > 300
    assert min(b - a for a, b in pairwise(flashes)) > 1 / 3


def strip_and_pin(pins, header, stale_s=panel.STALE_S):
    strip = chain_of(ChainConfig(driver="apa102", map="barbudi"))
    banks = [
        Bank(["fault"], lambda stack: Pins({"fault": 5}, True, header(), stack)),
        Bank(["seat_1"], lambda stack: open_chain(strip, Header(lambda: pins), stack)),
    ]
    return Lamps(banks, stale_s), lambda: leds.alight("apa102", pins.bus.sent, strip.lamps)


def test_one_drivers_fault_spares_the_other_and_mends_itself(monkeypatch):
    monkeypatch.setattr(panel, "RETRY_S", 0.05)
    pins, working = SimulatedPins(), []
    lamps, strip = strip_and_pin(pins, lambda: working[0])
    lamps.show({"seat_1": "point", "fault": "point"})
    assert (lamps.health.ok, strip(), lamps.levels) == (
        False,
        {"seat_1": "point", "fault": "point"},
        {"seat_1": True},
    )
    working.append(Header(lambda: pins))
    eventually(lambda: lamps.health.ok and pins.pin(5).state)
    lamps.close()
    assert (strip(), pins.pin(5).state) == ({}, False)


def test_lamps_that_the_table_stops_tending_go_dark(stack):
    pins = SimulatedPins()
    lamps, strip = strip_and_pin(pins, lambda: Header(lambda: pins), stale_s=1)
    stack.callback(lamps.close)
    lamps.show({"seat_1": "point"})
    assert strip()
    assert eventually(lambda: not strip())
