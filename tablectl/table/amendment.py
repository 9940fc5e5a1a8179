"""Amend: an older roll is replaced or struck out, and all that followed it is played again."""

from collections import Counter
from itertools import islice

from tablectl.language.message import Message
from tablectl.rules import games
from tablectl.rules.game import Game
from tablectl.rules.house import House
from tablectl.rules.refusal import Reason, Refusal, not_now
from tablectl.rules.results import Result, RollResult
from tablectl.table.commands import Amend
from tablectl.table.corrections import roll_by
from tablectl.table.events import Amended, Difference, Replayed, ReplayedCommand, ReplayedRoll
from tablectl.table.money import as_adjustments, entries_in
from tablectl.table.state import History, Table
from tablectl.table.timeline import Move, moves_back, play_at

# These bound the size of the event, and how long the game waits while it is worked out.
MOST_LATER_ROLLS = 50
MOST_LATER_MOVES = 2000


def amend(table: Table, history: History, command: Amend) -> Amended:
    if command.no_roll == (command.dice is not None):
        raise Refusal(Reason.INVALID, Message("refusals.amend_needs_one"))
    old, *later = _moves_from(table, history, command.roll)
    assert isinstance(old.result, RollResult)
    restored = play_at(history, old.before)
    new = None
    if command.dice is not None:
        thrower = command.thrower or (old.result.thrown_by if old.was_corrected else None)
        new = roll_by(table.house, restored.game, command.dice, thrower)
    replay = _Replay(table.house, restored.game)
    replay.put(old, new)
    for move in later:
        replay.play_again(move)
    nets = Counter[int]()
    for difference in replay.differences:
        nets.update({row.player: row.net for row in difference.adjustments})
    return Amended(
        reason=command.reason,
        cause=command.cause,
        amends=old.seq,
        was=old.result.dice,
        dice=command.dice,
        dice_set=old.dice_set,
        adjustments=as_adjustments(nets),
        differences=tuple(replay.differences),
        replayed=tuple(replay.replayed),
        back_to=old.before.seq,
        keeping=old.before.keeping,
        restored=restored,
    )


def _moves_from(table: Table, history: History, roll: int) -> list[Move]:
    """The roll, and then all that has stood since."""
    newest_first = []
    later_rolls = 0
    for move in islice(moves_back(history, table.seq), MOST_LATER_MOVES + 1):
        newest_first.append(move)
        if not isinstance(move.result, RollResult):
            continue
        if move.seq == roll:
            return newest_first[::-1]
        later_rolls += 1
        if later_rolls > MOST_LATER_ROLLS:
            break
    raise not_now(Message("refusals.cannot_be_amended", roll=roll, most=MOST_LATER_ROLLS))


class _Replay:
    """Plays the old game and the new one side by side, and notes where they differ."""

    def __init__(self, house: House, game: Game) -> None:
        self._house = house
        self._old_game = game
        self._new_game = game
        self.replayed: list[Replayed] = []
        self.differences: list[Difference] = []

    def play_again(self, move: Move) -> None:
        if isinstance(move.result, RollResult):
            self.put(move, self._roll_again(move, move.result))
            return
        try:
            result = games.decide(self._house, self._new_game, move.result.command())
        except Refusal:
            # A bet that could not have been made is dropped, and its money goes back.
            result = None
        self.put(move, result)

    def put(self, move: Move, new: Result | None) -> None:
        """Puts a new result, or none, in the place of an old move."""
        difference = _difference(move, new)
        if difference:
            self.differences.append(difference)
        self._old_game = self._old_game.after(move.result)
        if new is None:
            return
        self._new_game = self._new_game.after(new)
        if isinstance(new, RollResult):
            self.replayed.append(ReplayedRoll(seq=move.seq, result=new, dice_set=move.dice_set))
        else:
            self.replayed.append(ReplayedCommand(seq=move.seq, result=new))

    def _roll_again(self, move: Move, old: RollResult) -> RollResult:
        """A roll that happened is never dropped, so the amendment fails if one cannot follow."""
        try:
            return roll_by(
                self._house, self._new_game, old.dice, self._thrower_put_right(move, old)
            )
        except Refusal as refusal:
            message = Message(
                "refusals.later_roll_cannot_follow", roll=move.seq, why=refusal.message
            )
            raise not_now(message) from None

    def _thrower_put_right(self, move: Move, old: RollResult) -> int | None:
        """The rules say whose turn it now was, unless the crew had overruled them."""
        if not (move.was_corrected and old.thrown_by):
            return None
        by_the_rules = self._old_game.roll(self._house, old.dice).thrown_by
        return None if by_the_rules == old.thrown_by else old.thrown_by


def _difference(move: Move, new: Result | None) -> Difference | None:
    nets = Counter[int]()
    for entry in entries_in(new) if new else ():
        nets[entry.player] += entry.net
    for entry in entries_in(move.result):
        nets[entry.player] -= entry.net
    adjustments = as_adjustments(nets)
    old = move.result
    if not isinstance(old, RollResult):
        if new and not adjustments:
            return None
        return Difference(move.seq, adjustments, dropped=None if new else old.command())
    if not isinstance(new, RollResult):
        return Difference(move.seq, adjustments, was=old.outcome)
    if not adjustments and new.outcome is old.outcome and new.areas == old.areas:
        return None
    return Difference(move.seq, adjustments, was=old.outcome, now=new.outcome)
