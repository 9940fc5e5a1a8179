"""Void and correct: the game goes back to how it stood, and the event says who owes what."""

from collections.abc import Iterator
from typing import NamedTuple

from tablectl.language.message import Message
from tablectl.rules import games
from tablectl.rules.commands import Dice, Turn
from tablectl.rules.game import Game
from tablectl.rules.house import House
from tablectl.rules.refusal import Reason, Refusal, not_now
from tablectl.rules.results import CommandResult, DrawResult, RollResult
from tablectl.table.commands import Correct, Void
from tablectl.table.corrections.timeline import PlayedMove, moves_back, play_at
from tablectl.table.events import Corrected, TakenBack, Undone, Voided, is_late
from tablectl.table.money import as_adjustments, repayment, settlements_in
from tablectl.table.play import Play
from tablectl.table.state import History, Table


class Rewind(NamedTuple):
    """The roll that is to be taken back, and what goes with it."""

    move: PlayedMove
    roll: RollResult
    restored: Play
    # These followed the roll, and are by seq.
    since: dict[int, CommandResult | DrawResult]
    late: tuple[int, ...]


def void(table: Table, history: History, command: Void) -> Voided:
    rewind = _rewind(table, history, command.roll)
    return Voided(taken_back=_taken_back(table, command, rewind, rewind.restored.game, None))


def correct(table: Table, history: History, command: Correct) -> Corrected:
    rewind = _rewind(table, history, command.roll)
    game = rewind.restored.game
    thrower = command.thrower
    if thrower is None and rewind.move.was_corrected:
        thrower = rewind.roll.thrown_by
    result = roll_by(table.house, game, command.dice, thrower)
    taken_back = _taken_back(table, command, rewind, game.after(result), result)
    return Corrected(result=result, taken_back=taken_back)


def roll_by(house: House, game: Game, dice: Dice, thrower: int | None) -> RollResult:
    """A roll by this player, or else by whoever's turn it is."""
    if thrower:
        game = game.after(games.decide(house, game, Turn(thrower)))
    return games.roll(house, game, dice)


def former_thrower(old: RollResult, new: RollResult | None) -> int | None:
    """Who was thought to have thrown the roll, if it is now another player's."""
    return old.thrown_by if new and new.thrown_by != old.thrown_by else None


def _rewind(table: Table, history: History, named: int | None) -> Rewind:
    standing = table.play.standing
    if standing is not None and named is not None and named != standing:
        message = Message("refusals.not_the_latest", named=named, latest=standing)
        raise Refusal(Reason.STALE, message)
    since: dict[int, CommandResult | DrawResult] = {}
    for move in moves_back(history, table.seq) if standing else ():
        if isinstance(move.result, RollResult):
            in_order = dict(sorted(since.items()))
            late = tuple(seq for seq in in_order if is_late(history.event(seq)))
            return Rewind(move, move.result, play_at(history, move.before), in_order, late)
        since[move.seq] = move.result
    raise not_now(Message("refusals.no_roll_stands"))


def _taken_back(
    table: Table, command: Void | Correct, rewind: Rewind, game: Game, new: RollResult | None
) -> TakenBack:
    """`game` is as it will stand afterwards, and `new` is the roll that a correction puts in."""
    nets = repayment(rewind.roll, new).players_gains
    # A commission on a bet that is undone goes back with that bet, as its `refund`.
    for result in filter(settlements_in, rewind.since.values()):
        nets.update(repayment(result, None).players_gains)
    was_thrown_by = former_thrower(rewind.roll, new)
    return TakenBack(
        reason=command.reason,
        cause=command.cause,
        voids=rewind.move.seq,
        voided_dice=rewind.roll.dice,
        was_thrown_by=was_thrown_by,
        was_open=table.open_blank is not None,
        voided_areas=rewind.roll.areas,
        dice_set=rewind.move.dice_set,
        adjustments=as_adjustments(nets),
        undone=tuple(_undone(table.house, game, rewind)),
        undone_late=rewind.late,
        back_to=rewind.move.before.seq,
        keeping=rewind.move.before.keeping,
        restored=rewind.restored,
    )


def _undone(house: House, game: Game, rewind: Rewind) -> Iterator[Undone]:
    """Each is tried again in order, to learn whether the crew could make it again."""
    for seq, result in rewind.since.items():
        command = result.command()
        try:
            game = game.after(games.decide(house, game, command))
            legal = True
        except Refusal:
            legal = False
        refund = result.commission_charged if isinstance(result, CommandResult) else 0
        yield Undone(seq, command, refund, legal)
