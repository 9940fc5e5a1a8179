import json
import random
from pathlib import Path

import pytest

from tablectl.config.house.file import PRESETS, preset
from tablectl.config.lamps.lamp_map import load_map, map_text
from tablectl.config.settings import SettingsError
from tablectl.devices.lamps.sharing import sharers_of, with_shared
from tablectl.rules.craps.catalogue import offered_bets
from tests.support.tables import cli

STORED = Path(__file__).parents[1] / "stored"


def listing(tmp_path, content, driver="ws2812", command="lamps"):
    (tmp_path / "map.txt").write_bytes(content.encode())
    (tmp_path / "c.toml").write_text(f'[lamps.chain]\ndriver = "{driver}"\nmap = "map.txt"')
    return cli(command, *["--config"] * (command == "lamps"), tmp_path / "c.toml")


def test_a_map_as_typed_or_as_a_spreadsheet_saves_it(tmp_path):
    clean = listing(tmp_path, "pass\nskip 2\nfield 1\n").stdout
    assert clean.split() == [
        "LEDs",
        "1",
        "to",
        "3",
        "pass",
        "LEDs",
        "4",
        "to",
        "5",
        "-",
        "LED",
        "6",
        "field",
    ]
    assert (
        listing(
            tmp_path, '\ufeffVersion 1\r\n\r\n"PASS",\r\n Skip;2 # the corner\r\nField\t1'
        ).stdout
        == clean
    )


def test_registers_are_listed_by_chip(tmp_path):
    assert listing(tmp_path, "skip 9\nfield", "74HC595").stdout.endswith(
        "chip 2, output 1        field\n"
    )


def test_a_ready_map_can_be_printed_and_used_as_a_file(tmp_path):
    assert "seat_16" in listing(tmp_path, cli("lamps", "--map", "Barbudi").stdout).stdout


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("pass\nfeild", "line 2: feild is not known here; the nearest are field"),
        ("pass 0", "line 1: must be a lamp"),
        ("pass line 3", "line 1: must be a lamp"),
        ("pass 999999999", "limit is 2000 LEDs"),
        ("# nothing\nskip 3", "names no lamps"),
        ("version 3\npass", "needs a later tablectl"),
        ("pass + feild", "feild is not known here"),
        ("pass +", "a + must have a lamp on each side"),
        ("pass + skip", "a + must have a lamp on each side"),
        ("pass\n#REF!\nfield", "line 2: #REF! is a spreadsheet's error"),
        ("pass,#VALUE!,", "line 1: #VALUE! is a spreadsheet's error"),
        ('pass\n"#N/A";3', "#N/A is a spreadsheet's error"),
        ("pass\n#NAME? 3", "#NAME? is a spreadsheet's error"),
        ("pass\t#DIV/0!", "#DIV/0! is a spreadsheet's error"),
        ("pass\n#NV;3", "#NV is a spreadsheet's error"),
        ("pass\n#¡REF!", "#¡REF! is a spreadsheet's error"),
        ("pass\n#ССЫЛКА!", "#ССЫЛКА! is a spreadsheet's error"),
    ],
)
def test_a_bad_map_is_a_config_error(tmp_path, content, words):
    result = listing(tmp_path, content, command="config")
    assert result.exit_code == 2
    assert "map.txt: " in result.stderr
    assert words in result.stderr


def test_comments_that_only_look_like_errors_stay_comments(tmp_path):
    comments = "#TODO\n#NOTE! mind the corner\n#why?\n# REF!\n#####\n#field 3\npass,3,#REF!\n"
    assert listing(tmp_path, comments).stdout.split() == ["LEDs", "1", "to", "3", "pass"]


@pytest.mark.parametrize("name", PRESETS)
def test_each_house_has_a_ready_map_with_all_its_bets_and_points(name):
    house = preset(name)
    wired = load_map("craps" if name == "european" else name, 1)
    needed = {bet.name for bet in offered_bets(house)}
    needed |= {f"puck_{point}" for point in house.craps.points}
    assert needed - {lamp for led in wired for lamp in sharers_of(led)} == set()


def test_a_strip_wired_to_the_first_craps_map_shows_what_it_always_did():
    before = load_map(str(STORED / "lamp_map_1.txt"), 3)
    now = load_map("craps", 3)[: len(before)]
    assert [sharers_of(led)[0] for led in now] == before
    dice = random.Random(1)
    rolls = [{"cmd": "roll", "dice": dice.choices(range(1, 7), k=2)} for _ in range(150)]
    shared = {led: sharers_of(led) for led in now}
    replies = cli("play", "--rules", "us", stdin="\n".join(map(json.dumps, rolls))).stdout
    shown = [json.loads(reply)["state"]["signals"] for reply in replies.splitlines()]
    assert any("come_odds_6" in signals for signals in shown)
    for signals in shown:
        assert list(map(with_shared(signals, shared).get, now)) == list(map(signals.get, before))


def test_a_stored_map_of_version_2():
    wired = ["pass + pass_odds"] * 12 + [None, None, "field", "puck_6 + place_6"]
    assert load_map(str(STORED / "lamp_map_2.txt"), 1) == wired


def test_a_map_is_written_from_leds_in_any_order_with_gaps_and_sharing(tmp_path):
    found = {7: ["pass"], 3: ["field", "come"], 4: ["field", "come"], 5: [], 9: []}
    (tmp_path / "map.txt").write_text(map_text(found))
    both = "field + come"
    assert load_map(str(tmp_path / "map.txt"), 3) == [None, None, both, both, None, None, "pass"]
    for wrong in {}, {0: ["pass"]}, {2001: ["pass"]}:
        with pytest.raises(SettingsError):
            map_text(wrong)
