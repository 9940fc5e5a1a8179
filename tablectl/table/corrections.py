"""Void and correct: the game goes back to how it stood, and the event says who owes what."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tablectl.language.message import Message
from tablectl.rules import games
from tablectl.rules.commands import Turn
from tablectl.rules.game import Game
from tablectl.rules.house import House
from tablectl.rules.refusal import Reason, Refusal, not_now
from tablectl.rules.results import RollResult
from tablectl.table.commands import Correct, Void
from tablectl.table.events import (
    Adjustment,
    Corrected,
    Drawn,
    Played,
    Rolled,
    TakenBack,
    TakingBack,
    Undone,
    Voided,
)
from tablectl.table.money import settlements_of
from tablectl.table.play import Play
from tablectl.table.state import History, Table


class Rewind(NamedTuple):
    """The roll that is to be taken back, and what goes with it."""

    roll: Rolled | Corrected
    back_to: int
    restored: Play
    since: list[Played | Drawn]


def void(table: Table, history: History, command: Void) -> Voided:
    rewind = _rewind(table, history, command.roll)
    return Voided(taken_back=_taken_back(table.house, command, rewind, rewind.restored.game, None))


def correct(table: Table, history: History, command: Correct) -> Corrected:
    rewind = _rewind(table, history, command.roll)
    game = rewind.restored.game
    thrower = command.thrower
    if thrower is None and isinstance(rewind.roll, Corrected):
        # The earlier correction may have put the thrower right, and that must not be lost.
        thrower = rewind.roll.result.thrown_by
    if thrower:
        game = game.after(games.decide(table.house, game, Turn(thrower)))
    result = game.roll(table.house, command.dice)
    taken_back = _taken_back(table.house, command, rewind, game.after(result), result)
    return Corrected(result=result, taken_back=taken_back)


def _rewind(table: Table, history: History, named: int | None) -> Rewind:
    standing = table.play.standing
    if standing is None:
        raise not_now(Message("refusals.no_roll_stands"))
    if named is not None and named != standing:
        raise Refusal(
            Reason.STALE, Message("refusals.not_the_latest", named=named, latest=standing)
        )
    roll = history.event(standing)
    assert isinstance(roll, Rolled | Corrected)
    back_to = roll.taken_back.back_to if isinstance(roll, Corrected) else standing - 1
    since = _played_since(history, standing, table.seq)
    return Rewind(roll, back_to, history.table_at(back_to).play, since)


def _played_since(history: History, roll: int, latest: int) -> list[Played | Drawn]:
    """What the game has done since a roll, less what earlier voids have already undone."""
    newest_first: list[Played | Drawn] = []
    seq = latest
    while seq > roll:
        event = history.event(seq)
        if isinstance(event, Played | Drawn):
            newest_first.append(event)
        seq = event.taken_back.back_to if isinstance(event, TakingBack) else seq - 1
    return newest_first[::-1]


def _taken_back(
    house: House, command: Void | Correct, rewind: Rewind, game: Game, new: RollResult | None
) -> TakenBack:
    """`game` is as it will stand afterwards, and `new` is the roll that a correction puts in."""
    old = rewind.roll
    return TakenBack(
        reason=command.reason,
        cause=command.cause,
        voids=old.seq,
        voided_dice=old.result.dice,
        voided_areas=old.result.areas,
        dice_set=old.dice_set if isinstance(old, Rolled) else old.taken_back.dice_set,
        adjustments=_adjustments(rewind, new),
        undone=tuple(_undone(house, game, rewind.since)),
        back_to=rewind.back_to,
        restored=rewind.restored,
    )


def _adjustments(rewind: Rewind, new: RollResult | None) -> tuple[Adjustment, ...]:
    """For each player, the new roll's results less those of all that is taken back."""
    nets = Counter[int]()
    for settlement in new.settlements if new else ():
        nets[settlement.player] += settlement.net
    for event in rewind.roll, *rewind.since:
        for settlement in settlements_of(event):
            nets[settlement.player] -= settlement.net
    return tuple(Adjustment(player, net) for player, net in sorted(nets.items()) if net)


def _undone(house: House, game: Game, events: list[Played | Drawn]) -> Iterator[Undone]:
    """Each is tried again in order, to learn whether the crew could make it again."""
    for event in events:
        command = event.result.command()
        try:
            game = game.after(games.decide(house, game, command))
            legal = True
        except Refusal:
            legal = False
        refund = event.result.commission_charged if isinstance(event, Played) else 0
        yield Undone(event.seq, command, refund, legal)
