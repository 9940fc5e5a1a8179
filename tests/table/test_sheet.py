"""The dealer's sheet, the commands that stand for several bets, and undoing one slip."""

import json
import random
from collections import Counter

import pytest

from tablectl.records.checking.audit import differences
from tablectl.records.ledger import Ledger, gains, players_gains
from tablectl.table.apply import apply
from tablectl.table.money import Account
from tablectl.table.showing.sheet import sheet_due
from tablectl.table.state import Table
from tablectl.wire.codec import to_text
from tablectl.wire.events import decode_checkpoint
from tests.support.random_play import next_command
from tests.support.tables import Desk, barbudi

SIGNS = {"take": -1, "pay": 1}


@pytest.mark.parametrize("game", ["craps", "barbudi"])
def test_each_sheet_is_the_ledgers_and_the_night_audits(game):
    rng = random.Random(7)
    desk = barbudi() if game == "barbudi" else Desk(rules='preset = "us"')
    for _ in range(150):
        cmd, fields = next_command(rng, desk.state)
        sheet = desk.ask(cmd, **fields)["state"]["sheet"]
        if not sheet:
            continue
        transfers = Ledger(desk.journal).posting(desk.journal.event(sheet["seq"])).transfers
        nets = Counter(players_gains(transfers))
        for line in sheet["lines"]:
            nets[line["player"]] -= SIGNS.get(line["do"], 0) * line["cents"]
        assert not any(nets.values())
        assert sheet.get("cut", 0) == gains(transfers)[Account.CUT]
    table = Table()
    for event in desk.journal.read(0, desk.journal.seq):
        assert differences(desk.journal, table, event) == []
        table = apply(table, event)
    assert decode_checkpoint(json.loads(to_text(table))).reminders == desk.table.reminders


def test_a_checkpoint_of_the_first_release_still_gives_its_sums():
    desk = Desk()
    desk.bet("field", 10)
    desk.roll(22)
    desk.bet("field", 20)
    checkpoint = json.loads(to_text(desk.table))
    del checkpoint["reminders"]
    assert sheet_due(decode_checkpoint(checkpoint)) == sheet_due(desk.table) is not None


def test_a_remake_is_done_once_for_its_id_and_is_undone_by_a_void():
    desk = Desk()
    desk.roll(22, 33)
    desk.bet("lay_5", 30)
    desk.bet("field", 10, player=2)
    desk.do("void")
    desk.roll(44)
    assert desk.state["to_remake"] == 2
    assert desk.ask("remake", preview=True)["preview"]["state"]["to_remake"] == 0
    first, again = (desk.answer(b'{"cmd":"remake","id":1}', "box") for _ in range(2))
    assert again == first | {"repeat": True}
    assert first["state"]["bets"] == {"1": {"lay_5": 3000}, "2": {"field": 1000}}
    assert [charge["cents"] for charge in desk.state["charges"]] == [100]
    assert desk.refused("remake")[0] == "not_now"
    assert [row["refund"] for row in desk.do("void")["undone"]] == [100, 0]
    desk.roll(44, 45)
    assert desk.state["to_remake"] == 0


def test_a_bet_keyed_since_the_void_is_not_overwritten():
    desk = Desk()
    desk.roll(22)
    desk.bet("field", 10)
    desk.do("void")
    desk.bet("field", 20)
    assert desk.refused("remake")[0] == "not_now"


def test_bets_that_were_declined_are_not_offered_again():
    desk = barbudi()
    desk.roll(66)
    desk.do("stake", amount=1000)
    desk.do("decline")
    desk.do("correct", dice=[1, 1])
    assert desk.state["to_remake"] == 0


@pytest.mark.parametrize("cmd", ["same_bet", "full_odds"])
def test_a_shorthand_is_a_bet_like_any_other(cmd):
    desk = Desk()
    desk.bet("pass", 10)
    desk.bet("field", 10)
    desk.roll(22)
    desk.see(3, 3)
    assert desk.refused(cmd, player=1)[0] == "no_more_bets"
    assert desk.do(cmd, player=1, late=True)["late"]


@pytest.mark.parametrize(
    ("cmd", "bet", "amount", "suggested"),
    [
        ("bet", "place_6", 550, "try €10."),
        ("bet", "place_6", 1250, "try €12 or €13."),
        ("bet", "place_6", 600_050, "try €5000."),
        ("spread", "inside", 500, "try €44."),
    ],
)
def test_only_a_legal_stake_is_suggested(cmd, bet, amount, suggested):
    assert Desk().refused(cmd, player=1, bet=bet, amount=amount)[1].endswith(suggested)


def test_a_wager_of_a_long_round_is_mended_within_the_rules():
    desk = barbudi()
    desk.do("stake", amount=10_000)
    desk.do("cover", player=4, amount=5000)
    for amount in range(1, 30):
        desk.do("cover", player=1, amount=amount)
    shooters = {"for_shooter": 4, "for_fader": 3, "was": 5000}
    assert desk.refused("mend_wager", **shooters, amount=10_000)[0] == "above_maximum"
    assert "covers first" in desk.refused("mend_wager", **shooters, amount=0)[1]
    desk.do("mend_wager", for_shooter=1, for_fader=3, was=2, amount=0)
    assert [wager["amount"] for wager in desk.state["wagers"]] == [5000, 1, *range(3, 30)]
    desk.roll(13)
    assert desk.refused("mend_wager", **shooters, amount=100)[0] == "not_now"


def test_a_recall_passes_over_throws_that_decided_nothing():
    desk = barbudi()
    assert desk.refused("recall")[0] == "not_now"
    decided = desk.roll(66)
    desk.roll(13, 14)
    assert desk.ask("recall")["recalled"]["sheet"]["seq"] == decided["seq"]
