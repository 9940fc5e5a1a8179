"""A table with a journal and no devices, and the command line in-process."""

import json

from click.testing import CliRunner
from tablectl.journal.book import Book

from tablectl.cli.main import main
from tablectl.config.house_file import read_house
from tablectl.journal.store import Journal
from tablectl.table import change, throw
from tablectl.table.readings import Reading
from tablectl.table.showing.view import Conditions, view


class Desk:
    def __init__(self, game="craps", rules="", accept="confirm", journal=None, clock=None):
        self.book = Book(journal or Journal(), Conditions(accept), clock)
        if opening := change.configured(
            self.book.table, game, read_house(rules or "version = 1"), rules
        ):
            self.book.record(opening)

    @property
    def state(self):
        return view(self.book.table, self.book.conditions)

    def ask(self, cmd, **fields):
        return self.book.answer(json.dumps({"cmd": cmd, **fields}).encode())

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

    def see(self, *faces, keyed=None, **more):
        reading = Reading(more.pop("source", "camera"), faces, 0, 1, **more)
        accept = self.book.conditions.accept
        return self.book.record(
            throw.observe(self.book.table, reading, throw.Policy(accept), keyed)
        )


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
        name = row["bet"] if "areas" in event and event["areas"] and "bet" in row else row["player"]
        totals[name] = totals.get(name, 0) + row["net"] / 100
    return totals


def cli(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)
