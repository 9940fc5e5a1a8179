"""A table with a journal and no devices, and the command line in-process.

The desk speaks JSON, so that tests hold the table to what its users see.
"""

import json
from collections import Counter

from click.testing import CliRunner

from tablectl.cli.main import main
from tablectl.config.house.file import read_house
from tablectl.controller.command_handler import CommandHandler, HandlerParts
from tablectl.controller.recorded_table import RecordedTable
from tablectl.controller.replies import reply_to
from tablectl.controller.sent import Sent
from tablectl.journal.store import Journal
from tablectl.records.checking.audit import audit
from tablectl.records.history.span import whole
from tablectl.table.money import entries
from tablectl.table.showing.view import Conditions, Viewer, view
from tablectl.table.supervision import change
from tablectl.table.throws.observe import Accept, KeyedThrow, Policy, observe
from tablectl.table.throws.readings import Reading
from tablectl.wire.codec import to_text
from tablectl.wire.events import decode_event


def as_json(value):
    return json.loads(to_text(value))


class Desk:
    def __init__(
        self, game="craps", rules="", accept="confirm", journal=None, clock=None, software=""
    ):
        self.journal = journal or Journal()
        self.recorded = RecordedTable(self.journal, clock)
        self.conditions = Conditions(Accept(accept))
        self._commands = CommandHandler(HandlerParts(self.recorded, software=software))
        self._viewer = Viewer()
        if rules is None:  # It goes on by whatever rules the journal has.
            return
        opening = change.configured(self.table, game, read_house(rules or "version = 1"), rules)
        if opening:
            self.recorded.record(opening)

    @property
    def table(self):
        return self.recorded.table

    @property
    def state(self):
        return as_json(view(self.table, self.conditions))

    def event(self, seq):
        return self.events(seq - 1, 1)[0]

    def events(self, after=0, count=10**9):
        return [json.loads(text) for text in self.journal.texts(after, count)]

    def answer(self, payload, station=None):
        handled = self._commands.handle_and_wait(Sent(payload, station))
        return as_json(reply_to(handled, self.table, self.conditions, self._viewer))

    def ask(self, cmd, **fields):
        return self.answer(json.dumps({"cmd": cmd, **fields}).encode())

    def do(self, cmd, **fields):
        reply = self.ask(cmd, **fields)
        assert reply["ok"], reply["message"]
        return reply["event"]

    def refused(self, cmd, **fields):
        reply = self.ask(cmd, **fields)
        assert not reply["ok"]
        return reply["reason"], reply["message"]

    def roll(self, *throws):
        """Keys each throw, written as 34 for a three and a four. Gives the last event."""
        return [self.do("roll", dice=list(divmod(dice, 10))) for dice in throws][-1]

    def bet(self, name, euros, player=1):
        return self.do("bet", player=player, bet=name, amount=round(euros * 100))

    def see(self, *faces, keyed=None, source="camera", **more):
        """A sensor reads a throw that lasted from time 0 to 1."""
        reading = Reading(source, faces, 0, 1, **more)
        event = observe(self.table, reading, Policy(self.conditions.accept), keyed)
        return as_json(self.recorded.record(event))


def keyed_at(time, event):
    return KeyedThrow(time, decode_event(event))


def barbudi(rules="", players=(1, 2, 3, 4), **more):
    """The highest position shoots."""
    desk = Desk("barbudi", rules, **more)
    desk.do("seat", players=list(players))
    for player in players:
        desk.do("draw", player=player, die=6 if player == max(players) else 1)
    return desk


def nets(event, key="settlements"):
    """Euros by bet, or by player where rows name no craps bet."""
    totals = {}
    for row in event[key]:
        name = row["bet"] if event.get("areas") and "bet" in row else row["player"]
        totals[name] = totals.get(name, 0) + row["net"] / 100
    return totals


def cli(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)


def leaves_a_round_as_played(amendment):
    """Keying the right dice at the time would then have given another game."""
    return any("game_before" in row for row in amendment["replayed"])


def no_longer_standing(amendment):
    """The seqs of the commands that it dropped, and of the rolls that it struck out."""
    rows = amendment["differences"]
    return {row["seq"] for row in rows if "dropped" in row or ("was" in row and "now" not in row)}


def purses(desk):
    """What each player has gained, in cents."""
    totals = Counter()
    for event in desk.journal.read():
        for entry in entries(event):
            totals[entry.player] += entry.net
    return {player: net for player, net in totals.items() if net}


def audit_findings(desk):
    return [str(row) for _, found in audit(desk.journal, whole(desk.journal)) for row in found]
