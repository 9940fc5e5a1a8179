import pytest

from tablectl.config.house.file import PRESETS, preset, read_house
from tablectl.rules.layout import layout

HELD = {zone.name: " ".join(zone.bets) for zone in layout(preset("us")).zones}


@pytest.mark.parametrize("name", PRESETS)
def test_every_bet_lies_in_one_zone(name):
    cloth = layout(preset(name))
    assert sorted(bet for zone in cloth.zones for bet in zone.bets) == sorted(cloth.bets)


@pytest.mark.parametrize(
    ("zone", "bets"),
    [
        ("pass", "pass pass_odds"),
        ("dont-pass", "dont_pass dont_pass_odds"),
        ("come", "come"),
        ("dont-come", "dont_come"),
        ("field", "field"),
        ("box-6", "place_6 come_6 come_odds_6 buy_6"),
        ("lay-10", "lay_10 dont_come_10 dont_come_odds_10 place_lose_10"),
        ("big", "big_6 big_8"),
        ("hard", "hard_4 hard_6 hard_8 hard_10"),
        ("one-roll", "any_seven any_craps two three eleven twelve horn world c_and_e"),
        ("side", "hot_dice small tall all"),
    ],
)
def test_a_zone_holds_its_bets_with_the_usual_one_first(zone, bets):
    assert HELD[zone] == bets


def test_a_houses_bet_finds_its_zone_unless_it_is_given_one():
    house = read_house("""[bets]
        aces = { shape = "one roll", wins = 2, pays = "30:1" }
        ends = { shape = "set", totals = [2, 12], pays = "20:1" }
        duel = { shape = "race", wins = 6, loses = 8, pays = "9:10", zone = "own" }""")
    zones = {zone.name: zone for zone in layout(house).zones}
    assert (zones["one-roll"].bets[-1], zones["side"].bets) == ("aces", ("hot_dice", "ends"))
    assert (zones["own-duel"].label, zones["own-duel"].bets) == ("Duel", ("duel",))


def test_a_crapless_layout_has_ten_boxes_and_no_dont_side():
    zones = {zone.name: zone.bets for zone in layout(preset("crapless")).zones}
    assert zones["box-12"] == ("place_12", "come_12", "come_odds_12", "buy_12")
    assert sum(name.startswith("box-") for name in zones) == 10
    assert not {"dont-pass", "dont-come"} & zones.keys()


def test_a_houses_numbered_bets_can_be_listed_together():
    bets = layout(preset("vegas")).bets
    assert (bets["repeater_10"].stem, bets["repeater_10"].number) == ("Repeater", 10)
    assert (bets["hi_lo"].stem, bets["hop_2_4"].number) == ("Hi-lo", None)
