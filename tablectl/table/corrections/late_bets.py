"""A bet that was down in time, but is booked only after its round's first throws.

It takes its place ahead of those throws, so that it stays in the round however they are mended.
"""

from itertools import islice

from tablectl.rules import games
from tablectl.rules.commands import GameCommand
from tablectl.rules.game import Unfinished
from tablectl.rules.results import CommandResult, RollResult
from tablectl.table.corrections.replayer import MOST_LATER_ROLLS, Replayer
from tablectl.table.corrections.timeline import PlayedMove, moves_back, play_at
from tablectl.table.events import Played
from tablectl.table.state import History, Table
from tablectl.table.supervision.limits import house_for


def book_ahead_of_throws(table: Table, history: History, bet: GameCommand) -> Played | None:
    """Gives None unless the betting was closed by throws that have decided nothing."""
    is_closed = Unfinished.ROUND_UNDER_WAY in table.game.unfinished() and not table.game.takes_bets
    if not is_closed or not bet.is_a_bet or bet.returns_all_bets:
        return None
    since = _moves_since_betting(table, history)
    if not since:
        return None
    replayer = Replayer(table, history, since[0].before)
    result = games.decide(house_for(table, bet), replayer.game, bet)
    assert isinstance(result, CommandResult)
    replayer.insert(table.seq + 1, result)
    replayer.play_again(since)
    return Played(result=result, late=True, replay=replayer.replay)


def _moves_since_betting(table: Table, history: History) -> list[PlayedMove]:
    newest_first = []
    for move in islice(moves_back(history, table.seq), MOST_LATER_ROLLS):
        result = move.result
        is_blank = isinstance(result, RollResult) and table.game.is_blank(result)
        if not (is_blank or isinstance(result, CommandResult)):
            break
        newest_first.append(move)
        if play_at(history, move.before).game.takes_bets:
            return newest_first[::-1]
    return []
