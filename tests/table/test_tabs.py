"""Barbudi's running tabs, and the same bets again."""

import random
from collections import Counter
from itertools import combinations

import pytest

from tablectl.table.commands import SettleUp
from tablectl.table.tabs import settle_up, tabs_after
from tests.support.tables import audit_findings, barbudi, purses

SHOOTER = 4
FADER = 3


def booked():
    desk = barbudi()
    assert (desk.state["shooter"], desk.state["fader"]) == (SHOOTER, FADER)
    desk.do("stake", amount=10_000)
    desk.do("cover", player=SHOOTER, amount=10_000)
    desk.do("side_bet", for_shooter=1, for_fader=2, amount=2000)
    return desk


def test_tabs_follow_the_money_through_corrections_until_they_are_settled():
    desk = booked()
    desk.roll(66)
    assert desk.state["tabs"] == {"1": 1900, "2": -2000, "3": -10_000, "4": 9500}
    desk.do("correct", dice=[1, 2])
    desk.do("adjust", player=1, net=100, reason="ruling")
    assert desk.table.tabs == purses(desk)

    leaving = desk.do("settle_up", players=[1])
    assert leaving["payments"] == [{"payer": 1, "payee": 2, "cents": 1900}]
    assert desk.state["tabs"] == {"3": 9500, "4": -10_000}
    assert len(desk.do("settle_up")["payments"]) == 2
    assert desk.state["tabs"] == {}
    assert desk.refused("settle_up")[0] == "not_now"
    assert audit_findings(desk) == []


def fewest_payments(owed):
    """Tries every way of splitting off the first party with others that make it even."""
    if not owed:
        return 0
    first, *rest = owed
    return min(
        size + fewest_payments([cents for place, cents in enumerate(rest) if place not in group])
        for size in range(len(rest) + 1)
        for group in combinations(range(len(rest)), size)
        if first + sum(rest[place] for place in group) == 0
    )


@pytest.mark.parametrize("players", [2, 5, 8, 16])
def test_settling_clears_every_tab_with_the_fewest_payments(players):
    chance = random.Random(players)
    for _ in range(3 if players == 16 else 40):
        tabs = {
            seat: chance.choice([-1, 1]) * chance.randint(1, 9) for seat in range(1, players + 1)
        }
        event = settle_up(tabs, SettleUp())
        assert tabs_after(tabs, event) == {}
        owed = [cents for cents in (*tabs.values(), -sum(tabs.values())) if cents]
        assert (
            len(event.payments) == fewest_payments(owed)
            if players < 16
            else len(event.payments) < 16
        )
        assert not Counter(row.payer for row in event.payments).keys() & {
            row.payee for row in event.payments
        }


def test_the_same_again_makes_only_the_bets_of_those_who_stay_in():
    desk = booked()
    wagers = desk.state["wagers"]
    desk.roll(66)
    assert desk.state["to_repeat"] == 3
    desk.do("same_again")
    assert (desk.state["stake"], desk.state["wagers"]) == (10_000, wagers)
    assert desk.refused("same_again")[0] == "not_now"
    desk.roll(55)
    desk.do("same_again", without=[2])
    assert desk.state["wagers"] == wagers[:1]
    assert audit_findings(desk) == []


def test_nothing_is_made_again_once_the_roles_have_moved_or_a_player_has_left():
    desk = booked()
    desk.roll(66)
    desk.do("seat", players=[2, 3, 4])
    desk.do("same_again")
    assert [wager["kind"] for wager in desk.state["wagers"]] == ["cover"]
    desk.roll(11)
    assert (desk.state["shooter"], desk.state["to_repeat"]) == (FADER, 0)
    assert desk.refused("same_again")[0] == "not_now"
