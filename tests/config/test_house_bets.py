"""Bets that a rules file defines: how they are read, refused, played, lit and recorded."""

import random
from functools import reduce
from pathlib import Path

import pytest

from tablectl.config.house.file import load_rules, read_house
from tablectl.config.settings import SettingsError
from tablectl.journal.data_folder import open_journal
from tablectl.table.apply import apply
from tablectl.table.state import Table
from tests.support.schemas import conforms
from tests.support.tables import Desk, cli, nets

SALON_FILE = Path(__file__).parents[1] / "rules" / "salon.toml"
SALON = SALON_FILE.read_text()
ROLL = 'shape = "one roll"\nwins = [2]\n'
PAID = f'{ROLL}pays = "9:1"\n'


@pytest.mark.parametrize(
    ("keys", "key", "words", "line"),
    [
        ('shape = "ladder"', "shape", 'must be "one roll" or "race"', 4),
        ('pays = "2:1"', "", "A bet of your own needs a `shape`", 3),
        ('shape = "race"\nwins = [6]', "loses", "must be given", 3),
        (ROLL, "pays", "must be given", 3),
        ('shape = "one roll"\nwins = [13]', "wins", "totals from 2 to 12", 5),
        ('shape = "one roll"\nwins = []', "wins", "totals from 2 to 12", 5),
        ('shape = "one roll"\nwins = [3, "3"]', "wins", "only once", 5),
        (f"{PAID}pushes = [2]", "pushes", "has 2, and so has wins", 7),
        (f'{PAID}pushes = ["1-1"]', "pushes", "no throw on which the bet wins", 7),
        (f"{PAID}loses = [7]", "loses", "is not known here", 7),
        (f'{PAID}pays_on = {{ 3 = "1:1" }}', "pays_on.3", "allowed are 2", 7),
        ('shape = "one roll"\nwins = [2, 3]\npays_on.2 = "9:1"', "pays_on", "no pay for 3", 6),
        ('shape = "race"\nwins = ["1-1"]\nloses = [2]', "wins", "on which the bet loses", 5),
        ('shape = "set"\ntotals = [6, 7]', "totals", "other than 7", 5),
        ('shape = "count"\ntotals = [6]\ntimes = 41', "times", "from 1 to 40", 6),
        ('shape = "points"\ncounts = "all points"', "pays_on", "must be given", 3),
        ('shape = "points"\ncounts = "all points"\npays_on.13 = "9:1"', "pays_on.13", "12", 6),
        ('shape = "points"\ncounts = "different points"\npays_on.7 = "9:1"', "pays_on", "6 dif", 6),
        ('shape = "split"\nparts = ["two", "mine"]', "parts", "not a plain one-roll bet", 5),
        ('shape = "split"\nparts = ["two", "hard_6"]', "parts", "not a plain one-roll bet", 5),
        ('shape = "split"\nparts = ["two", "tow"]', "parts", "has no bet tow", 5),
        (f'{PAID}lamp = "puck_on"', "lamp", "another meaning", 7),
        (f'{PAID}lamp = "field"', "lamp", "another meaning", 7),
        (f'{PAID}zone = "rail"', "zone", 'must be "one-roll"', 7),
        (f"{PAID}minimum = 9000", "", "is above the maximum", 3),
    ],
)
def test_a_bad_definition_is_refused_with_its_key_cause_and_line(keys, key, words, line):
    with pytest.raises(SettingsError) as error:
        read_house(f'preset = "us"\n\n[bets.Mine]\n{keys}')
    assert str(error.value).startswith(f"bets.mine.{key}".rstrip(".") + ": ")
    assert words in str(error.value)
    assert str(error.value).endswith(f"(line {line})")


def many(count, more=""):
    return "".join(f"[bets.b{number}]\n{PAID}{more}\n" for number in range(count))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"[bets.field]\n{PAID}", "is kept for one of the table's own"),
        (f"[bets.fault]\n{PAID}", "is kept for one of the table's own"),
        (f"[bets.commission]\n{PAID}", "is kept for one of the table's own"),
        (f'[bets."my bet"]\n{PAID}', "a bet's name must be a letter"),
        ("a." * 9000 + "a = 1", "at most 200 dots (line 1)"),
        (many(49), "bets.b48: a house may define at most 48 bets"),
        (many(7, 'zone = "own"'), "bets.b6.zone: the layout has room for only 6"),
        ('preset = "crapless"\nbets.dont_pass.offered = true', "a crapless table has no such"),
        ('preset = "crapless"\ncraps.bar = 2', "no don't bets to bar (line 2)"),
        ("craps.odds = { 2 = 1 }", "craps.odds.2: is not known here"),
        ("[craps]\nrack = [5, 25]\nchip = 1", "craps.chip: €1 is not a multiple"),
        ("[barbudi]\nminimum = 9\nmaximum = 5", "barbudi: the minimum, €9, is above"),
        ("[craps]\nchip = 1\n[bets.hard_N]\nminimum = 9000", "maximum, €5000 (line 3)"),
    ],
)
def test_other_refusals(text, words):
    with pytest.raises(SettingsError) as error:
        read_house(text)
    assert words in str(error.value)


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + SALON,
        SALON.replace("\n", "\r\n"),
        SALON.replace("\n", "  \n\n\t"),
        "\n".join(
            line if line.startswith(("label", "name")) else line.upper()
            for line in SALON.splitlines()
        ),
    ],
    ids=["bom", "crlf", "blank lines", "capitals"],
)
def test_a_file_reads_the_same_however_it_was_saved(saved, tmp_path):
    (tmp_path / "house.toml").write_bytes(saved.encode())
    assert load_rules(str(tmp_path / "house.toml")).house == read_house(saved) == read_house(SALON)


def test_any_table_can_be_made_crapless():
    desk = Desk(rules="craps = { crapless = true, odds = 5 }\nbets.put_N.offered = true")
    assert desk.roll(66)["call"] == "Twelve, mark the twelve"
    desk.bet("put_12", 10)
    desk.bet("put_odds_12", 50)
    assert desk.state["signals"]["puck_12"] == "point"
    assert nets(desk.roll(66)) == {"put_12": 10, "put_odds_12": 300}


@pytest.mark.parametrize(
    ("bet", "throws", "net"),
    [
        ("low_dice", [11], 150),
        ("doubles", [65], 0),
        ("any_hard", [23, 55], 120),
        ("any_hard", [11, 64], -30),
        ("four_rolls", [11, 11, 66, 23], 30),
        ("evens", [22, 22, 33, 44, 55], 240),
        ("ride_the_line", [34, 11, 56, 22, 22, 33, 34], 30),
        ("ride_the_line", [34] * 11, 2250),
        ("three_points", [22, 22, 34, 22, 22, 22, 34], 60),
        ("three_way", [12], 130),
    ],
)
def test_each_shape_is_decided_by_its_last_throw_and_no_sooner(bet, throws, net):
    desk = Desk(rules=SALON)
    desk.bet(bet, 30)
    assert nets(desk.roll(*throws)) == {bet: net}


def test_a_shared_lamp_shows_a_win_over_a_loss():
    desk = Desk(rules=SALON)
    lit = [(desk.roll(dice), desk.state["signals"]["bonus"])[1] for dice in (11, 13, 33)]
    assert lit == ["win", "lose", "win"]


def test_a_config_may_wire_the_lamps_of_its_own_rules(tmp_path):
    (tmp_path / "map.txt").write_text("low_dice\nBonus\nrepeater_6\npuck_12")
    lamps = '[lamps]\npins.evens = 5\nchain = { driver = "sk9822", map = "map.txt" }'
    config = tmp_path / "table.toml"
    config.write_text(f'rules = "{SALON_FILE}"\n{lamps}')
    listed = cli("lamps", "--config", config).stdout.split()
    assert {"evens", "low_dice", "bonus", "repeater_6", "puck_12"} <= set(listed)
    config.write_text(lamps)
    assert "lamps.pins: evens is not known" in cli("lamps", "--config", config).stderr


@pytest.mark.parametrize("name", ["vegas", "crapless"])
def test_a_presets_map_has_only_its_own_bets(name):
    house = load_rules(name).house
    lamps = {line.split()[0] for line in cli("lamps", "--map", name).stdout.splitlines() if line}
    assert {f"puck_{point}" for point in house.craps.points} <= lamps
    assert {bet.name for bet in house.definitions} <= lamps
    assert all(house.offers(lamp) for lamp in lamps & house.bets.keys())


def test_a_night_replays_from_its_journal_alone_across_changes_of_house(tmp_path):
    rng = random.Random(1)
    with open_journal(tmp_path) as journal:
        desk = Desk(rules=SALON, journal=journal)
        desk.bet("hop_2_4", 10)
        first = desk.roll(24)["seq"]
        for rules in "crapless", "us", SALON:
            for _ in range(120):
                name = rng.choice(list(desk.table.house.bets))
                desk.ask("bet", player=rng.randint(1, 3), bet=name, amount=6000)
                dice = [rng.randint(1, 6), rng.randint(1, 6)]
                desk.ask(rng.choice(["roll", "roll", "correct"]), dice=dice)
            while not desk.ask("change", rules=rules)["ok"]:
                desk.roll(33, 34)
            desk.roll(11)
        assert journal.table_at(journal.seq) == desk.table == reduce(apply, journal.read(), Table())
        for event in desk.events()[:60]:
            conforms("event", event)
    assert "Events that differ: none" in cli("audit", "--data", tmp_path).stdout
    listed = cli("journal", "list", "--until", "2100-01-01", "--data", tmp_path).stdout
    assert "player 1, Lucky 2-4: $10" in listed
    cli("dispute", first, "--data", tmp_path, "--out", tmp_path / "packet.html")
    assert "Hop 2" not in (tmp_path / "packet.html").read_text()
