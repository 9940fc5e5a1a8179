from fractions import Fraction

import pytest

from tablectl.config.house.amounts import read_money, read_pays
from tablectl.config.house.file import PRESET_FOLDER, PRESETS, load_rules, preset, read_house
from tablectl.config.settings import SettingsError
from tests.support.tables import Desk, barbudi, nets


@pytest.mark.parametrize(
    ("written", "pays"),
    [
        ("7:6", "7/6"),
        ("7 to 6", "7/6"),
        ("10 for 1", "9"),
        ("8.5 FOR 1", "15/2"),
        ("3-to-2", "3/2"),
    ],
)
def test_pays_as_people_write_them(written, pays):
    assert read_pays(written) == Fraction(pays)


@pytest.mark.parametrize("written", ["7", 7, "7/6", "1 for 1", "0:1", "1:0", "8,5 for 1", "-2:1"])
def test_unclear_pays_are_refused(written):
    with pytest.raises(ValueError, match="7:6"):
        read_pays(written)


def test_money_as_people_write_it():
    assert [read_money(text) for text in (10, "2.50", "2.5", "€10", "0.07")] == [
        1000,
        250,
        250,
        1000,
        7,
    ]
    assert read_house("craps.minimum = 1.15\ncraps.chip = 0.05").craps.minimum == 115


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("craps.maximum = 5.000", "craps.maximum: must be an amount"),
        ('craps.maximum = "5,000"', "nothing between the thousands"),
        ("craps.minimum = true", "found true"),
        ("craps.minimum = nan", "craps.minimum"),
        ("craps.chip = 0", "craps.chip: must be above nothing"),
        ("craps.minimum = 6000", "craps: the minimum, €6000, is above the maximum, €5000"),
        ("craps.minimun = 5", "craps.minimun: is not known here; the nearest are minimum (line 1)"),
        ("craps = 5", "craps: must be a section"),
        ("craps.odds = { 7 = 2 }", "craps.odds.7"),
        ('preset = "macau"', 'preset: must be "crapless" or "european" or "us" or "vegas"'),
        ("version = 2", "version: must be 1; found 2"),
        ("# nothing", "has no settings"),
        ('bets.plaec_6.pays = "7:6"', "the nearest are place_6"),
        ('bets.horn.pays = "7:1"', "bets.horn.pays: is not known here"),
        ("bets.pass.stays_up = true", "bets.pass.stays_up"),
        ("bets.field.pays = 2", 'bets.field.pays: must be a pay above nothing, such as "7:6"'),
        ('bets.hot_dice.pays_on = { 4 = "24:1", 6 = "999:1" }', "every count from its least to 6"),
        ("barbudi.cut = 5", 'barbudi.cut: must be a percentage under 100, such as "5%"'),
        ('calls.come_out_13 = "Thirteen"', "calls.come_out_13"),
        ('name = "a"\nName = "b"', "given twice"),
        ("[craps", "not valid TOML"),
    ],
)
def test_an_error_names_the_key_and_what_is_allowed(text, words):
    with pytest.raises(SettingsError) as error:
        read_house(text)
    assert words in str(error.value)


def test_letter_case_does_not_matter():
    assert read_house('PRESET = "US"\n[Bets.Place_N]\nPAYS = "1 TO 1"') == read_house(
        'preset = "us"\n[bets.place_n]\npays = "1:1"'
    )


def test_a_bet_overrides_its_family_in_either_order():
    house = read_house("bets.hard_6.minimum = 2\nbets.hard_N.minimum = 5")
    assert (house.bets["hard_6"].minimum, house.bets["hard_8"].minimum) == (200, 500)


def test_a_bet_that_is_not_offered_is_no_area_and_takes_its_odds_with_it():
    desk = Desk(rules="bets.come.offered = false")
    areas = desk.roll(22, 33, 33)["areas"]
    assert "dont_come_6" in areas
    assert not {"come", "come_6", "come_odds_6"} & areas.keys()
    assert desk.refused("bet", player=1, bet="come", amount=1000)[0] == "unknown_bet"


def test_rounding_steps_and_commission_on_a_win():
    desk = Desk(
        rules="""preset = "us"
        craps = { round_winnings_to = 0.25, round_commission_to = 0.25 }
        bets.buy_N.commission_when = "win" """
    )
    desk.roll(22)
    desk.bet("place_5", 11)
    assert desk.bet("buy_5", 25)["commission"] == 0
    assert nets(desk.roll(23)) == {"place_5": 15.25, "buy_5": 37.50 - 1.25}


def test_the_craps_rulings_can_be_reversed():
    desk = Desk(
        rules="""bets.come_odds_N.works_on_come_out = true
        bets.place_N.stays_up = false
        [craps]
        pass_after_point = false
        place_on_come_out = false
        lay_odds_cap = "stake" """
    )
    assert desk.refused("bet", player=1, bet="place_6", amount=1200)[0] == "not_now"
    desk.bet("dont_pass", 10)
    desk.roll(22)
    assert desk.refused("bet", player=1, bet="pass", amount=1000)[0] == "not_now"
    assert "at most €20" in desk.refused("bet", player=1, bet="dont_pass_odds", amount=2100)[1]
    desk.bet("place_6", 12)
    desk.bet("come", 10)
    desk.roll(33)
    desk.bet("come_odds_6", 10)
    desk.roll(22)
    assert nets(desk.roll(33)) == {"come_6": 10, "come_odds_6": 12}
    assert desk.state["bets"] == {}


def test_a_house_sets_its_own_hot_dice_table():
    table = '{ 3 = "6:1", 4 = "29:1", 5 = "149:1", 6 = "299:1" }'
    desk = Desk(rules=f"bets.hot_dice.pays_on = {table}")
    desk.bet("pass", 10)
    desk.bet("hot_dice", 10)
    assert nets(desk.roll(22, 22, 33, 33, 44, 44, 55, 34)) == {"hot_dice": 60}


def test_a_split_bet_can_lose_only_part():
    desk = Desk(rules='preset = "us"\nbets.any_seven.pays = "3:1"')
    desk.bet("world", 5)
    event = desk.roll(34)
    assert nets(event) == {"world": -1}
    assert event["areas"]["world"] == {"result": "lose", "loses": "1:5"}


def test_the_barbudi_rulings_can_be_reversed():
    rules = """[barbudi]
        cut = "2.5%"
        round_cut_to = 1
        redraw = "all"
        decline_moves_roles = false
        double_settles_whole = false"""
    desk = barbudi(rules)
    desk.do("decline")
    assert desk.state["shooter"] == 4
    desk.do("stake", amount=20000, two_shot=True)
    desk.do("cover", player=4, amount=20000)
    assert desk.roll(33)["outcome"] == "shooter_wins_half"
    assert desk.do("second_shot", agreed=False)["commission"] == 200
    desk.do("new_draw")
    for player, die in enumerate((6, 6, 1, 1), 1):
        desk.do("draw", player=player, die=die)
    assert desk.state["to_draw"] == [1, 2, 3, 4]


def test_a_house_translates_a_call():
    desk = Desk(rules='calls.come_out_7 = "Sept\u00a0! Gagné"')
    assert desk.roll(34)["call"] == "Sept\u00a0! Gagné"


def test_the_problem_nearest_the_top_of_the_file_is_the_one_reported():
    lines = ["calls.come_out_7 = 7", "bets.field.offered = 1", "craps.chips = 1", "name = 1"]
    while lines:
        with pytest.raises(SettingsError) as error:
            read_house("\n".join(lines))
        assert str(error.value).startswith(lines.pop(0).split()[0] + ": ")


@pytest.mark.parametrize("name", PRESETS)
def test_a_presets_file_is_itself_a_sound_rules_file(name):
    house = read_house((PRESET_FOLDER / f"{name}.toml").read_text("utf-8"))
    assert (house.craps, house.bets) == (preset(name).craps, preset(name).bets)


def test_the_wording_that_journals_hash_ignores_only_comments_and_layout(tmp_path):
    (tmp_path / "house.toml").write_text('# Salon\nPreset = "US"\n\n[craps]\nchip = 0.50\n')
    wording = load_rules(str(tmp_path / "house.toml")).wording
    assert wording == "{'preset': 'US', 'craps': {'chip': Decimal('0.50')}}"
    assert [load_rules(name).wording for name in ("European", "US")] == ["european", "us"]
