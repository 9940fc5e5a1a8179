"""A Barbudi bet belongs to those who made it, however an earlier round is mended."""

import random

import pytest

from tablectl.records.ledger import Ledger
from tablectl.rules.results import RollResult
from tablectl.table.corrections.replayer import Replayer
from tablectl.table.corrections.timeline import moves_back
from tests.support.tables import Desk, audit_findings, nets, purses


def three_players():
    """Player 3 shoots and player 2 fades. If 3 loses to a double, 2 shoots and 1 fades."""
    desk = Desk("barbudi")
    desk.do("seat", players=[1, 2, 3])
    desk.do("mend_draw", players=[1, 2, 3], dice=[1, 1, 6])
    return desk


def bet(desk, euros=100, **stake):
    desk.do("stake", amount=euros * 100, **stake)
    desk.do("cover", player=desk.state["shooter"], amount=euros * 100)


def roles(desk):
    return desk.state["shooter"], desk.state["fader"]


def the_roles_move_on_and_a_round_is_played():
    desk = Desk("barbudi")
    desk.do("seat", players=[1, 2, 3])
    desk.do("mend_draw", players=[1, 2, 3], dice=[6, 1, 1])
    first = desk.roll(11)["seq"]
    desk.do("stake", amount=10_000)
    desk.do("cover", player=3, amount=4000)
    desk.do("cover", player=1, amount=6000)
    desk.roll(66)
    return desk, first


def test_a_round_that_was_played_out_stands_as_it_was_played():
    desk, first = the_roles_move_on_and_a_round_is_played()
    played = desk.table.game
    assert desk.do("amend", roll=first, dice=[1, 2])["adjustments"] == []
    assert purses(desk) == {1: 5700, 2: -10_000, 3: 3800}
    assert desk.table.game == played
    assert nets(desk.do("correct", dice=[4, 4]), "adjustments") == {1: -117, 2: 195, 3: -78}
    assert audit_findings(desk) == []


def test_the_audit_finds_an_amendment_that_gave_a_bet_to_other_players(monkeypatch):
    desk, first = the_roles_move_on_and_a_round_is_played()
    with monkeypatch.context() as patch:
        patch.setattr(Replayer, "_keep_as_played", Replayer._play_by_the_rules)
        desk.do("amend", roll=first, dice=[1, 2])
    assert any(found.startswith("adjustments") for found in audit_findings(desk))


def test_striking_out_a_false_blank_changes_only_its_own_round():
    desk = three_players()
    bet(desk)
    false_blank = desk.roll(13)["seq"]
    desk.roll(66)
    bet(desk, 20)
    desk.roll(25, 55)
    assert purses(desk) == {1: 1900, 2: 7500, 3: -10_000}
    desk.do("amend", roll=false_blank, no_roll=True)
    assert purses(desk) == {1: 1900, 2: -12_000, 3: 9500}


def test_open_bets_go_back_if_their_players_roles_change():
    desk = three_players()
    first = desk.roll(11)["seq"]
    bet(desk)
    desk.do("side_bet", for_shooter=1, for_fader=3, amount=500)
    desk.roll(25)
    amended = desk.do("amend", roll=first, dice=[1, 2])
    dropped = [row["dropped"]["cmd"] for row in amended["differences"] if "dropped" in row]
    assert dropped == ["stake", "cover", "side_bet"]
    assert (roles(desk), desk.state["phase"], desk.state["wagers"]) == ((3, 2), "betting", [])


def test_open_bets_stand_if_the_roles_do():
    desk = three_players()
    first = desk.roll(11)["seq"]
    bet(desk)
    desk.roll(25)
    open_round = desk.table.game
    desk.do("amend", roll=first, dice=[2, 2])
    assert desk.table.game == open_round


def test_a_round_that_was_never_decided_hands_its_bets_back():
    desk = three_players()
    bet(desk)
    misread = desk.roll(66)["seq"]
    bet(desk, 20)
    desk.roll(44)
    desk.do("amend", roll=misread, dice=[6, 4])
    assert purses(desk) == {2: 1900, 3: -2000}


def test_throws_with_no_new_bets_finish_the_round_that_was_thought_to_be_over():
    desk = three_players()
    bet(desk)
    misread = desk.roll(66)["seq"]
    desk.roll(55)
    desk.do("amend", roll=misread, dice=[6, 4])
    assert purses(desk) == {2: 9500, 3: -10_000}


def test_a_round_that_goes_on_takes_none_of_the_next_ones_bets():
    desk = three_players()
    bet(desk)
    before = desk.table.game
    false_win = desk.roll(66)["seq"]
    desk.do("side_bet", for_shooter=1, for_fader=2, amount=500)
    desk.do("amend", roll=false_win, no_roll=True)
    assert desk.table.game == before


def test_a_half_that_was_won_is_not_left_behind():
    desk = three_players()
    bet(desk, two_shot=True)
    double = desk.roll(66)["seq"]
    bet(desk)
    desk.roll(33)
    assert desk.refused("amend", roll=double, dice=[5, 6])[0] == "not_now"


def rounds_with_bets(desk):
    """The settlements of each that has ended, by the seq of its first move and of its last."""
    rounds = {}
    first = None
    for move in reversed(list(moves_back(desk.journal, desk.table.seq))):
        first = first or move.seq
        if isinstance(move.result, RollResult) and move.result.ends_round:
            if move.result.settlements:
                rounds[first, move.seq] = move.result.settlements
            first = None
    return rounds


@pytest.mark.parametrize("seed", range(4))
def test_no_amendment_moves_the_money_of_a_later_round(seed):
    rng = random.Random(seed)
    desk = three_players()
    throws = [[1, 1], [1, 2], [5, 6], [6, 6], [1, 3], [2, 5], [4, 6]]
    kept = 0
    for _ in range(120):
        state = desk.state
        if state["phase"] == "betting" and state["stake"] is None and rng.random() < 0.9:
            bet(desk, rng.randint(1, 99))
        desk.do("roll", dice=rng.choice(throws))
        if rng.random() < 0.3:
            roll = rng.choice(desk.state["recent"][-8:])["seq"]
            change = {"no_roll": True} if rng.random() < 0.3 else {"dice": rng.choice(throws)}
            before = rounds_with_bets(desk)
            later = [last for first, last in before if first > roll]
            amended = desk.journal.event(desk.do("amend", roll=roll, **change)["seq"])
            moved = {row.origin for row in Ledger(desk.journal).posting(amended).transfers}
            assert moved.isdisjoint(later)
            kept += len(later)
    assert kept > 10
    assert audit_findings(desk) == []
    assert desk.journal.table_at(desk.table.seq) == desk.table
