"""What a manager can set, played at a table."""

import pytest

from tablectl.config.house.file import preset
from tablectl.journal.fingerprints import rules_hash
from tablectl.rules.craps.rack import stacks
from tests.support.tables import Desk, barbudi, cli, nets

RELEASED_HASHES = ["3deef6d877d04055", "b109e2c2fda0e7e2"]
STAYS_UP = 'preset = "us"\nbets.buy_N.stays_up = true\nbets.lay_N.stays_up = true'


def test_the_released_presets_hash_as_they_did():
    assert [rules_hash(preset(name))[:16] for name in ("european", "us")] == RELEASED_HASHES


@pytest.mark.parametrize(("bet", "winner"), [("buy_4", 22), ("lay_4", 34)])
def test_commission_on_a_bet_that_has_won_is_not_given_back(bet, winner):
    desk = Desk(rules=STAYS_UP)
    desk.roll(33)
    charged = desk.bet(bet, 200)["commission"]
    desk.roll(winner)
    assert desk.bet(bet, 400)["commission"] == charged
    assert desk.bet(bet, 120)["commission"] == -charged
    assert desk.bet(bet, 0)["commission"] == 0
    assert desk.bet(bet, 200)["commission"] == charged
    assert desk.bet(bet, 0)["commission"] == -charged


def test_a_void_of_the_win_or_a_later_loss_leaves_no_commission_earned():
    desk = Desk(rules=STAYS_UP)
    desk.roll(33)
    desk.bet("buy_4", 100)
    desk.roll(22)
    desk.do("void")
    assert desk.bet("buy_4", 0)["commission"] == -500
    desk.bet("buy_4", 100)
    desk.roll(22, 34)
    desk.bet("buy_4", 100)
    assert desk.bet("buy_4", 0)["commission"] == -500


@pytest.mark.parametrize(
    ("setting", "charged"),
    [
        ("", [100, 100, 200]),
        ('commission_rounding = "up"', [100, 200, 200]),
        ('commission_rounding = "down"', [100, 100, 100]),
        ('commission_rounding = "down"\nminimum_commission = 0', [0, 100, 100]),
        ("minimum_commission = 2", [200, 200, 200]),
    ],
)
def test_how_commission_is_rounded(setting, charged):
    desk = Desk(rules=f'preset = "us"\n[craps]\n{setting}')
    assert [desk.bet("buy_4", n, player=n // 5)["commission"] for n in (10, 25, 30)] == charged


def test_a_house_may_keep_commission_but_a_void_still_refunds_it():
    desk = Desk(rules="craps.refund_commission = false")
    desk.roll(33)
    desk.bet("lay_4", 80)
    assert desk.bet("lay_4", 0)["commission"] == 0
    assert [undone["refund"] for undone in desk.do("void")["undone"]] == [200, 0]


def test_barring_the_two():
    desk = Desk(rules="craps.bar = 2")
    desk.bet("dont_pass", 10)
    pushed = desk.roll(11)
    assert (nets(pushed), "stand off" in pushed["call"]) == ({"dont_pass": 0}, True)
    desk.bet("dont_pass", 10)
    assert nets(desk.roll(66)) == {"dont_pass": 10}
    assert desk.roll(22, 11)["areas"]["dont_come"] == {"result": "push"}


def test_a_cap_holds_for_tracked_bets_and_for_what_a_dealer_is_told():
    desk = Desk(rules="craps.maximum_payout = 20000\nbets.two.maximum_payout = 1000")
    desk.bet("pass", 10)
    desk.bet("hot_dice", 5000)
    desk.bet("two", 100)
    assert nets(desk.roll(11)) == {"pass": -10, "two": 1000}
    assert nets(desk.roll(22, 22, 23, 23, 33, 33, 44, 44, 45, 45, 55, 55)) == {"hot_dice": 20000}
    (win,) = desk.ask("payout", bet="two", amount=10000)["payout"]["wins"]
    assert (win["winnings"], win["cap_kept"]) == (100_000, 200_000)


def test_no_commission_is_charged_on_winnings_above_the_cap():
    assert Desk(rules="craps.maximum_payout = 100").bet("lay_4", 1000)["commission"] == 500


def test_a_payout_is_made_from_the_rack(tmp_path):
    (tmp_path / "house.toml").write_text("craps.rack = [5, 100, 25]")
    printed = cli("payout", "--rules", tmp_path / "house.toml", "place_6", 155).stdout
    assert "pay €180 at 7:6" in printed
    assert "in chips: 1 × €100, 3 × €25, 1 × €5" in printed


def test_a_rack_with_odd_chips_makes_every_sum_exactly():
    for cents in range(0, 20_000, 100):
        made = stacks((100, 250, 2000, 2500), cents)
        assert sum(chip * number for chip, number in made) == cents


@pytest.mark.parametrize(
    ("setting", "goes_out", "warned"),
    [("warn", True, True), ("required", False, True), ("optional", True, False)],
)
def test_the_shooters_line_bet(setting, goes_out, warned):
    desk = Desk(rules=f'craps.shooter_line_bet = "{setting}"')
    desk.do("dice_out")
    desk.bet("big_6", 10)
    assert desk.ask("dice_out")["ok"] == goes_out
    assert bool(desk.roll(11)["warnings"]) == warned
    desk.bet("dont_pass", 10)
    assert desk.ask("dice_out")["ok"]


@pytest.mark.parametrize(
    ("spread", "euros", "stakes"),
    [
        ("inside", 44, {5: 10, 6: 12, 8: 12, 9: 10}),
        ("outside", 44, {4: 11, 5: 11, 9: 11, 10: 11}),
        ("Across", 160, {4: 25, 5: 25, 6: 30, 8: 30, 9: 25, 10: 25}),
        ("extremes", 40, {2: 10, 3: 10, 11: 10, 12: 10}),
    ],
)
def test_a_spread_is_shared_out_and_taken_down_as_one(spread, euros, stakes):
    desk = Desk(rules='preset = "crapless"')
    desk.do("spread", player=3, bet=spread, amount=euros * 100)
    assert desk.state["bets"] == {"3": {f"place_{n}": 100 * each for n, each in stakes.items()}}
    desk.do("spread", player=3, bet=spread, amount=0)
    assert (desk.state["bets"], desk.state["shooter"]) == ({}, 3)


def test_a_spread_is_refused_whole():
    desk = Desk(rules="bets.place_9.minimum = 25")
    assert desk.refused("spread", player=1, bet="inside", amount=5000) == (
        "not_whole_chips",
        "Inside goes in steps of €22: try €110.",
    )
    assert desk.refused("spread", player=1, bet="inside", amount=4400)[0] == "below_minimum"
    assert desk.refused("spread", player=1, bet="extremes", amount=4000)[0] == "unknown_bet"
    assert desk.state["bets"] == {}


def test_a_void_undoes_a_spread_and_refunds_its_commission():
    desk = Desk(rules='bets.place_N.commission = "10%"')
    desk.roll(33)
    command = {"player": 2, "bet": "across", "amount": 5200, "skip_point": True}
    assert desk.do("spread", **command)["commission"] == 500
    assert "place_6" not in desk.state["bets"]["2"]
    (undone,) = desk.do("void")["undone"]
    assert (undone["command"], undone["refund"]) == (command | {"cmd": "spread"}, 500)
    assert (desk.state["bets"], desk.state["dues"]) == ({}, [{"player": 2, "take": 0, "pay": 500}])


def test_a_spread_overtakes_only_its_own_place_bets():
    desk = Desk()
    seen = desk.state["seq"]
    desk.do("spread", player=1, bet="inside", amount=4400)
    assert desk.refused("bet", player=1, bet="place_6", amount=1800, seen=seen)[0] == "stale"
    assert desk.ask("bet", player=1, bet="place_4", amount=1000, seen=seen)["ok"]


def test_labels_reach_the_dealer_and_refusals():
    desk = Desk(rules='bets.hop_A_B.label = "Lucky"\nbets.field.label = "<Champ {0}>"')
    assert desk.refused("bet", player=1, bet="field", amount=100)[1].startswith("<Champ {0}> takes")
    desk.roll(24)
    assert [step["label"] for step in desk.state["work"] if step["do"] == "pay"][-1] == "Lucky 2-4"


def test_barbudis_limits():
    desk = barbudi("barbudi = { minimum = 10, maximum = 100 }")
    assert desk.refused("stake", amount=900)[0] == "below_minimum"
    assert desk.refused("stake", amount=10100)[0] == "above_maximum"
    assert desk.refused("side_bet", for_shooter=1, for_fader=2, amount=10001)[0] == "above_maximum"
    desk.do("stake", amount=0)
    desk.do("stake", amount=2500)
    assert desk.refused("cover", player=4, amount=500)[0] == "below_minimum"
    desk.do("cover", player=4, amount=2000)
    assert desk.do("cover", player=1, amount=500)["amount"] == 500


@pytest.mark.parametrize(
    ("ends_roles", "two_shot", "roles"),
    [("false", True, (4, 3)), ("true", True, (2, 1)), ("true", False, (4, 3))],
)
def test_the_roles_after_a_first_double(ends_roles, two_shot, roles):
    desk = barbudi(f"barbudi.double_ends_roles = {ends_roles}")
    desk.do("stake", amount=1000, two_shot=two_shot)
    desk.roll(66)
    assert (desk.state["shooter"], desk.state["fader"]) == roles
