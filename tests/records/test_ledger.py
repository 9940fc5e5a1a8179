"""Seeded nights of muddle, in which every record must agree with the ledger and the replies."""

import csv
import io
from collections import Counter
from random import Random

import pytest

from tablectl.records.checking.audit import audit
from tablectl.records.disputes.dispute import dispute_over
from tablectl.records.disputes.packet import packet_of
from tablectl.records.export import event_rows, ledger_rows, money_rows
from tablectl.records.history.span import sessions, whole
from tablectl.records.ledger import Ledger, TransferReason, gains, house_gain, players_gains
from tablectl.records.output.spreadsheet import write_csv
from tablectl.records.shifts.shift import shift_of
from tablectl.records.shifts.summary import headlines
from tablectl.table.money import Account
from tests.support.tables import Desk, barbudi, leaves_a_round_as_played, no_longer_standing

STEPS = 110
SEEDS = range(4)
PACKETS_FOR = 1
BOUGHT = """
version = 1
[bets.buy_N]
offered = true
commission_when = "win"
"""
BETS = ["pass", "dont_pass", "come", "pass_odds", "field", "place_6"]
BETS += ["buy_4", "buy_10", "lay_4", "lay_6", "hard_8"]
# Halves come often, since they are what makes a round's money hard to follow.
DECIDING = [[5, 6], [1, 2], [5, 6], [1, 2], [3, 3], [4, 4], [1, 4], [2, 5]]


def fresh(game):
    return barbudi() if game == "barbudi" else Desk(rules=BOUGHT)


def told(event):
    """What the reply says that each player gains."""
    nets = Counter()
    # A correction also lists its new roll's settlements, but only its adjustments are to be moved.
    for row in event.get("adjustments", event.get("settlements", ())):
        nets[row["player"]] += row["net"]
    if event["type"] == "bet":
        nets[event["player"]] -= event["commission"]
    for row in event.get("undone", ()):
        if row["refund"]:
            nets[row["command"]["player"]] += row["refund"]
    return nets


def total(nets):
    summed = Counter()
    for net in nets:
        summed.update(net)
    return without_zeros(summed)


def without_zeros(nets):
    return {key: net for key, net in nets.items() if net}


class Night:
    """Plays at random, and keeps its own script of the commands that ought to stand."""

    def __init__(self, game, seed):
        self.game = game
        self.random = Random(seed)
        self.desk = fresh(game)
        self.replies = []
        # Each line has the seq under which it was first recorded, its seq now, and the command.
        self.script = []
        self.figures_at_close = {}
        steps = [self.bet, self.roll, self.void, self.correct, self.amend, self.adjust, self.shift]
        for step in self.random.choices(steps, [40, 30, 4, 7, 12, 2, 4], k=STEPS):
            step()

    def ask(self, **command):
        reply = self.desk.ask(**command)
        if reply["ok"]:
            self.replies.append(reply["event"])
            return reply["event"]
        return None

    def play(self, **command):
        event = self.ask(**command)
        if event:
            self.script.append((event["seq"], event["seq"], command))
        return event

    def dice(self):
        if self.game == "barbudi":
            return self.random.choice(DECIDING)
        return [self.random.randint(1, 6), self.random.randint(1, 6)]

    def rolls(self):
        return [index for index, line in enumerate(self.script) if line[2]["cmd"] == "roll"]

    def bet(self):
        one, other = self.random.sample([1, 2, 3, 4], 2)
        if self.random.random() < 0.06:
            self.play(cmd="pass_dice" if self.game == "craps" else "decline")
        elif self.game == "craps":
            amount = self.random.choice([0, 3000, 6000, 12000])
            self.play(cmd="bet", player=one, bet=self.random.choice(BETS), amount=amount)
        elif self.random.random() < 0.5:
            self.play(cmd="side_bet", for_shooter=one, for_fader=other, amount=2001)
        elif self.random.random() < 0.1:
            self.play(cmd="turn", thrower=one)
        elif self.play(cmd="stake", amount=10_000, two_shot=self.random.random() < 0.7):
            self.play(cmd="cover", player=self.desk.state["shooter"], amount=6000)
            self.play(cmd="cover", player=one, amount=2001)

    def roll(self):
        if not self.play(cmd="roll", dice=self.dice()):
            self.play(cmd="second_shot", agreed=self.random.random() < 0.3)

    def void(self):
        if self.ask(cmd="void"):
            del self.script[self.rolls()[-1] :]

    def correct(self):
        dice = self.dice()
        if event := self.ask(cmd="correct", dice=dice):
            index = self.rolls()[-1]
            origin = self.script[index][0]
            self.script[index:] = [(origin, event["seq"], {"cmd": "roll", "dice": dice})]

    def amend(self):
        if not self.rolls():
            return
        index = self.random.choice(self.rolls()[-4:])
        origin, seq, _ = self.script[index]
        change = {"no_roll": True} if self.random.random() < 0.25 else {"dice": self.dice()}
        preview = self.desk.ask("amend", roll=seq, preview=True, **change)
        if preview["ok"] and not leaves_a_round_as_played(preview["preview"]["event"]):
            gone = no_longer_standing(self.ask(cmd="amend", roll=seq, **change))
            new = [(origin, seq, {"cmd": "roll", **change})] if "dice" in change else []
            self.script[index : index + 1] = new
            self.script = [line for line in self.script if line[1] not in gone]

    def adjust(self):
        about = {"roll": self.script[self.rolls()[-1]][1]} if self.rolls() else {}
        self.ask(cmd="adjust", player=2, net=self.random.choice([-700, 300]), reason="x", **about)

    def shift(self):
        if closed := self.ask(cmd="close_session"):
            self.figures_at_close[closed["session"]] = self.figures(closed["session"])
        self.ask(cmd="open_session", crew=["box"])

    def figures(self, session):
        shift = shift_of(self.desk.journal, sessions(self.desk.journal)[session])
        return [line for line in headlines(shift) if line.label != "adjusted later"]

    def clean_replay(self):
        desk = fresh(self.game)
        events = {}
        for origin, _, command in self.script:
            events[origin] = desk.do(**command)
        return desk, events


@pytest.fixture(scope="module", params=["craps", "barbudi"])
def nights(request):
    return [Night(request.param, seed) for seed in SEEDS]


def transfers_of(night):
    ledger = Ledger(night.desk.journal)
    return [row for event in night.desk.journal.read() for row in ledger.posting(event).transfers]


def exported(rows_of, night):
    text = io.StringIO()
    write_csv(rows_of(night.desk.journal, whole(night.desk.journal)), text)
    return list(csv.DictReader(text.getvalue().splitlines()))


def test_the_nights_hold_every_kind_of_muddle(nights):
    seen = set()
    for night in nights:
        kinds = {event["seq"]: event["type"] for event in night.replies}
        for event in night.replies:
            target = event.get("voids") or event.get("amends")
            if target:
                seen.add(f"{event['type']} of {kinds[target]}")
                kinds[target] = event["type"]
            seen |= {f"undone {row['command']['cmd']}" for row in event.get("undone", ())}
            seen |= {"refund" for row in event.get("undone", ()) if row["refund"]}
            seen |= {"dropped" for row in event.get("differences", ()) if "dropped" in row}
    wanted = {"correct of correct", "amend of correct", "amend of amend", "void of amend"}
    wanted |= {"dropped", "refund" if nights[0].game == "craps" else "undone second_shot"}
    assert wanted <= seen


def test_the_ledger_moves_what_each_reply_said(nights):
    for night in nights:
        transfers = transfers_of(night)
        assert TransferReason.UNEXPLAINED not in {row.why for row in transfers}
        for event in night.replies:
            moved = [row for row in transfers if row.seq == event["seq"]]
            assert without_zeros(players_gains(moved)) == without_zeros(told(event))
            if night.game == "barbudi" and event["type"] in ("roll", "second_shot"):
                assert gains(moved)[Account.CUT] == house_gain(moved) == event.get("commission", 0)


def test_what_stands_is_a_clean_replay(nights):
    for night in nights:
        clean, events = night.clean_replay()
        assert night.desk.table.game == clean.table.game
        played = [row for row in transfers_of(night) if row.why is not TransferReason.BY_HAND]
        for origin in {row.origin for row in played} | events.keys():
            stands = players_gains(row for row in played if row.origin == origin)
            expected = told(events[origin]) if origin in events else {}
            assert without_zeros(stands) == without_zeros(expected)
        muddled = shift_of(night.desk.journal, whole(night.desk.journal)).play
        straight = shift_of(clean.journal, whole(clean.journal)).play
        assert muddled.rolls_by_hour.total() == len(night.rolls())
        assert (muddled.rounds, muddled.hand_lengths) == (straight.rounds, straight.hand_lengths)
        outcomes = {
            int(row["roll"]): row["outcome_now"]
            for row in exported(event_rows, night)
            if row["outcome_now"]
        }
        assert outcomes == {seq: row["outcome"] for seq, row in events.items() if "outcome" in row}


def test_the_exports_and_the_audit_agree(nights):
    for night in nights:
        won = total(map(told, night.replies))
        money = exported(money_rows, night)
        assert total({int(row["player"]): int(row["net_cents"])} for row in money) == won
        house = sum(int(row["house_cents"]) for row in exported(event_rows, night))
        assert house == -sum(won.values())
        paid = total(
            {row["payer"]: -int(row["cents"]), row["payee"]: int(row["cents"])}
            for row in exported(ledger_rows, night)
        )
        assert sum(paid.pop(account, 0) for account in Account) == house
        assert paid == {f"player {player}": net for player, net in won.items()}
        audited = audit(night.desk.journal, whole(night.desk.journal))
        assert [found for _, found in audited if found] == []


def test_each_packet_ends_with_what_a_clean_replay_pays(nights):
    for night in nights[:PACKETS_FOR]:
        journal = night.desk.journal
        expected = {event["seq"]: Counter() for event in night.replies if event["type"] == "roll"}
        for origin, event in night.clean_replay()[1].items():
            if event["type"] == "roll":
                latest_roll = origin
            if "settlements" in event:
                expected[latest_roll].update(told(event))
        for row in transfers_of(night):
            if row.why is TransferReason.BY_HAND and row.roll:
                expected[row.roll].update(players_gains([row]))
        # A packet is slow to make, and one with no money has nothing to disagree about.
        with_money = {row.roll for row in transfers_of(night)}
        for roll, nets in expected.items():
            if roll not in with_money and not without_zeros(nets):
                continue
            packet = packet_of(journal, dispute_over(journal, roll), [], None)
            assert without_zeros(packet.results_by_player) == without_zeros(nets)


def test_a_closed_session_keeps_its_figures_and_shows_the_rest_as_later(nights):
    adjusted = 0
    for night in nights:
        transfers = transfers_of(night)
        for number, span in sessions(night.desk.journal).items():
            if number in night.figures_at_close:
                assert night.figures(number) == night.figures_at_close[number]
            shift = shift_of(night.desk.journal, span)
            won = total(told(event) for event in night.replies if event["seq"] in span.seqs)
            takings = sum(running.cents[-1] for running in shift.takings.totals)
            assert takings + shift.takings.by_hand.total() == -sum(won.values())
            later = [row for row in transfers if row.origin in span.seqs and row.seq > span.until]
            assert [row for shown in shift.adjusted_later for row in shown.transfers] == later
            earlier = [
                row for row in transfers if row.seq in span.seqs and row.origin <= span.after
            ]
            assert [
                row for shown in shift.takings.for_earlier_play for row in shown.transfers
            ] == earlier
            adjusted += len(later)
    assert adjusted
