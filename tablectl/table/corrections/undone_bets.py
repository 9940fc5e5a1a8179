"""The bets that a void or a correction undid, for as long as they may be made again."""

from dataclasses import dataclass, replace

from tablectl.rules.commands import GameCommand, Seat
from tablectl.rules.game import Game
from tablectl.table.events import Amended, Played, PlayEvent, Rolled, TakingBack, Voided


@dataclass(frozen=True)
class UndoneBets:
    # Any seating is kept with the bets, since a newcomer's bet rests on it.
    commands: tuple[GameCommand, ...]
    # These are the game's `sides` when the bets were first made.
    sides: tuple[int | None, ...]
    # The crew has yet to key the roll that takes the place of the voided one.
    awaits_roll: bool
    # These had been let in late, and keep that mark.
    late: tuple[GameCommand, ...] = ()


def undone_after(undone: UndoneBets | None, before: Game, event: PlayEvent) -> UndoneBets | None:
    """They are on offer until they are made, or until a later throw goes ahead without them."""
    if isinstance(event, TakingBack):
        return _undone_by(event, before, undone)
    if undone is None or isinstance(event, Amended):
        return None
    if isinstance(event, Rolled):
        if undone.awaits_roll:
            return replace(undone, awaits_roll=False)
        return None if before.takes_bets else undone
    if isinstance(event, Played):
        made = event.result.command()
        left = tuple(command for command in undone.commands if not made.replaces(command))
        return replace(undone, commands=left) if left and not made.returns_all_bets else None
    return undone


def _undone_by(event: TakingBack, before: Game, earlier: UndoneBets | None) -> UndoneBets | None:
    commands: list[GameCommand] = []
    for row in event.taken_back.undone:
        if row.command.returns_all_bets:
            commands = [command for command in commands if isinstance(command, Seat)]
        elif row.command.is_a_bet or isinstance(row.command, Seat):
            commands.append(row.command)
    awaits_roll = isinstance(event, Voided)
    if any(command.is_a_bet for command in commands):
        taken_back = event.taken_back
        late = tuple(row.command for row in taken_back.undone if row.seq in taken_back.undone_late)
        return UndoneBets(tuple(commands), before.sides, awaits_roll, late)
    return replace(earlier, awaits_roll=awaits_roll) if earlier else None
