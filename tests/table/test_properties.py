"""Seeded play with legal and illegal commands, checking what must always hold."""

import json
import random
from collections import Counter
from fractions import Fraction
from typing import NamedTuple

import pytest

from tablectl.rules.craps.bets import BETS
from tablectl.table.apply import apply
from tablectl.table.state import Table
from tablectl.wire.codec import encode
from tests.support.tables import Desk

TABLES = [("craps", ""), ("craps", 'preset = "us"'), ("barbudi", "")]
SESSIONS = [(*table, seed) for table in TABLES for seed in range(2)]
JUNK = [None, True, -1, 0, 7, 17, 2.5, 10**30, "", "six", [], [1], [1, 2, 3], [[1], 2], {}]
LIKELY = ["pass", "dont_pass", "come", "dont_come", "pass_odds", "dont_pass_odds", "hot_dice"]


def any_command(rng, state):
    player, dice = rng.randint(1, 4), [rng.randint(1, 6), rng.randint(1, 6)]
    amount = rng.choice([0, 100, 550, 1000, 1100, 1500, 2000, 2000, 3300, 6000, 600_000])
    up = list(state.get("bets", {}).get(str(player), LIKELY))
    odds = [name for name, bet in BETS.items() if bet.flat in up] or LIKELY
    bet = rng.choice(rng.choice([list(BETS), LIKELY, up, odds]))
    both = [
        (10, "roll", {"dice": dice}),
        (1.5, "void", {"reason": "test"}),
        (1.5, "correct", {"dice": dice}),
        (0.5, "no_roll", {}),
        (1, "seat", {"players": rng.sample(range(1, 6), rng.choice([0, 2, 4, 5, 5, 5]))}),
        (1, "confirm", {"proposal": (state["proposal"] or {}).get("seq", 1)}),
    ]
    craps = [
        (30, "bet", {"player": player, "bet": bet, "amount": amount}),
        (3, "working", {"player": player, "bet": bet, "on": rng.choice([True, False, None])}),
        (0.5, "pass_dice", {}),
    ]
    barbudi = [
        (3, "draw", {"player": rng.choice(state.get("to_draw") or [1]), "die": dice[0]}),
        (8, "stake", {"amount": amount * 3, "two_shot": rng.random() < 0.7}),
        (
            10,
            "cover",
            {"player": state["shooter"] if dice[0] > 2 else player, "amount": amount + 33},
        ),
        (5, "side_bet", {"for_shooter": player, "for_fader": dice[0], "amount": amount + 1}),
        (0.5, "decline", {}),
        (3, "second_shot", {"agreed": rng.random() < 0.5}),
        (0.5, "turn", {"thrower": player}),
    ]
    menu = both + (craps if (state["game"] == "craps") == (rng.random() < 0.98) else barbudi)
    _, cmd, fields = rng.choices(menu, [weight for weight, _, _ in menu])[0]
    if fields and rng.random() < 0.05:
        fields[rng.choice(list(fields))] = rng.choice(JUNK)
    return cmd, fields


def play(desk, seed, steps=900):
    """Each step's table before it, and its reply."""
    rng = random.Random(seed)
    state = desk.state
    for _ in range(steps):
        if rng.random() < 0.02:
            desk.see(rng.randint(1, 6), rng.randint(1, 6), saw_throw=False)
        # The state is costly to make, and the last reply has it unless the table has moved on.
        if state["seq"] != desk.table.seq:
            state = desk.state
        before = desk.table
        cmd, fields = any_command(rng, state)
        reply = desk.ask(cmd, **fields)
        state = reply["state"]
        yield before, reply


class Step(NamedTuple):
    before: Table
    reply: dict
    after: Table
    recorded: int  # This is the journal's last seq, afterwards.
    is_edited: bool  # The play differs from a copy that was made before the step.


@pytest.fixture(scope="module", params=SESSIONS, ids=str)
def session(request):
    """It is played once, for all the tests that only look at it."""
    game, rules, seed = request.param
    desk = Desk(game, rules)
    steps = []
    copy = encode(desk.table.play)  # A refusal might edit the play in place.
    for before, reply in play(desk, seed):
        earlier_copy = copy
        copy = encode(desk.table.play)
        steps.append(Step(before, reply, desk.table, desk.journal.seq, copy != earlier_copy))
    return desk, steps


def staked(game):
    return Counter({player: sum(up.values()) for player, up in game.state.bets.items()})


def test_a_refusal_changes_nothing(session):
    _, steps = session
    refusals = [step for step in steps if not step.reply["ok"]]
    for step in refusals:
        assert not step.is_edited
        assert step.recorded == step.before.seq
        assert step.after == step.before
        assert step.reply["message"].endswith(".")
    assert {step.reply["reason"] for step in refusals} >= {"invalid", "not_now", "above_maximum"}


@pytest.mark.parametrize(("game", "rules", "seed"), SESSIONS)
def test_a_roll_then_its_void_restores_the_game(game, rules, seed):
    desk = Desk(game, rules)
    checked = 0
    for before, reply in play(desk, seed):
        if reply["ok"] and reply["event"]["type"] == "roll":
            after = desk.table.game
            desk.do("void")
            assert desk.table.play == before.play
            desk.do("roll", dice=reply["event"]["dice"])
            assert desk.table.game == after
            checked += 1
    assert checked > 50


def test_replaying_the_journal_gives_the_live_table(session):
    desk, steps = session
    live = {step.before.seq: step.before for step in steps}
    journal, table = desk.journal, Table()
    for event in journal.events(0, journal.seq):
        table = apply(table, event)
        assert table == live.get(table.seq, table)
    assert table == desk.table == journal.table_at(journal.seq)  # the last from a checkpoint


def test_money_is_conserved(session):
    """What players have been paid equals a clean replay of only the play that still stands."""
    _, steps = session
    purses, stands = Counter(), []
    for before, reply, after, *_ in steps:
        if not reply["ok"]:
            continue
        event = reply["event"]
        if "adjustments" in event:
            stands = [earlier for earlier in stands if earlier["seq"] <= event["back_to"]]
            purses.update({row["player"]: row["net"] for row in event["adjustments"]})
            for undone in event["undone"]:
                purses[undone["command"].get("player")] += undone["refund"]
        else:
            add_results(purses, event)
            check_the_cloth(before.game, after.game, event)
        stands += [] if event["type"] == "void" else [event]
    clean = Counter()
    for event in stands:
        add_results(clean, event)
    assert any(clean.values())
    assert {p: net for p, net in purses.items() if net} == {
        p: net for p, net in clean.items() if net
    }
    assert "." not in json.dumps([row for event in stands for row in event.get("settlements", [])])


def add_results(purses, event):
    for row in event.get("settlements", []):
        purses[row["player"]] += row["net"]
    if event["type"] == "bet":
        purses[event["player"]] -= event["commission"]


def check_the_cloth(before, after, event):
    """No chip appears or vanishes without a row that says so."""
    rows = event.get("settlements", [])
    if before.name == "barbudi":
        assert sum(row["net"] for row in rows) + event.get("commission", 0) == 0
        assert -sum(min(0, row["net"]) for row in rows) <= sum(
            w.amount for w in before.state.wagers
        )
        return
    expected = staked(before)
    if event["type"] == "bet":
        expected[event["player"]] += event["amount"] - event["was"]
    for row in rows:
        expected[row["player"]] -= 0 if row.get("stays_up") else row["stake"]
        assert row["net"] >= -row["stake"]
    assert +expected == staked(after)


@pytest.mark.parametrize("rules", ["", 'preset = "us"'])
def test_areas_agree_with_tracked_bets(rules):
    desk, compared = Desk(rules=rules), set()
    for before, reply in play(desk, 7, 4000):
        if not (reply["ok"] and reply["event"]["type"] == "roll"):
            continue
        event = reply["event"]
        rows = {(row["player"], row["bet"]): row for row in event["settlements"] + event["moves"]}
        for player, up in before.game.state.bets.items():
            for name in up.keys() - before.game.state.working.get(player, {}).keys():
                area, row, stake = event["areas"].get(name), rows.get((player, name)), up[name]
                assert bool(area) == bool(row)
                if area and area["result"] == "move":
                    assert row["to"] == area["to"]
                elif area:
                    pays = Fraction(area.get("pays", "0").replace(":", "/"))
                    net = -stake if area["result"] == "lose" else stake * pays // 100 * 100
                    assert (row["result"], row["net"]) == (area["result"], net)
                    compared.add(name)
    assert len(compared) > 50


def test_commission_paid_is_always_that_of_the_stake_that_is_up():
    desk, paid, rng = Desk(), 0, random.Random(1)
    for _ in range(100):
        euros = rng.choice([0, *range(10, 300)])
        paid += desk.bet("lay_5", euros)["commission"]
        assert paid == (max(1, (euros + 15) // 30) * 100 if euros else 0)
