import pytest

from tablectl.rules.craps import timing, verdicts
from tablectl.rules.craps.bet import Bet, Section
from tablectl.rules.craps.bets import BETS, EVEN_MONEY, SECTIONS
from tablectl.rules.craps.zones import zones

HELD = {zone.name: " ".join(zone.bets) for zone in zones(SECTIONS)}


def test_every_bet_lies_in_one_zone():
    assert sorted(" ".join(HELD.values()).split()) == sorted(BETS)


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


def test_a_new_bet_finds_its_own_zone():
    hi_lo = Bet("hi_lo", "Hi-lo", verdicts.one_roll(2, 12), EVEN_MONEY)
    ends = Bet("ends", "Ends", verdicts.all_before_seven({2, 12}), EVEN_MONEY, timing.after_seven)
    held = {zone.name: zone.bets for zone in zones({Section.CENTRE: [hi_lo, ends]}) if zone.bets}
    assert held == {"one-roll": ("hi_lo",), "side": ("ends",)}
