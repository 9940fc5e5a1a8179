"""A command that says which state it answers is refused once the table has moved past that."""

from tablectl.language.message import Message
from tablectl.rules.commands import Draw, GameCommand
from tablectl.rules.refusal import Reason, Refusal
from tablectl.table.commands import Command, ThrowCommand
from tablectl.table.events import (
    Amended,
    AnsweredThrow,
    Event,
    JournalRestored,
    Played,
    RulesChanged,
    TakingBack,
    dice_of,
    name_of,
)
from tablectl.table.state import History, Table

MOST_EVENTS_BEHIND = 500


def check_not_overtaken(table: Table, history: History, command: Command, seen: int) -> None:
    if not 0 <= table.seq - seen <= MOST_EVENTS_BEHIND:
        raise Refusal(Reason.STALE, Message("refusals.far_behind", seen=seen, now=table.seq))
    for seq in range(seen + 1, table.seq + 1):
        event = history.event(seq)
        if _overtakes(event, command):
            raise Refusal(Reason.STALE, _who_came_first(event))


def _overtakes(event: Event, command: Command) -> bool:
    """A dealer who is keying bets must not hold up the dice, nor the other dealer."""
    if isinstance(event, AnsweredThrow | TakingBack | Amended | RulesChanged | JournalRestored):
        return True
    if not isinstance(event, Played):
        return False
    if event.result.moves_play_on:
        return True
    if isinstance(command, ThrowCommand | Draw):
        return False
    if isinstance(command, GameCommand) and command.concerns:
        return bool(event.result.command().touches & command.touches)
    return True


def _who_came_first(event: Event) -> Message:
    who: str | Message = Message("common.the_table")
    if event.station:
        who = event.station
    elif isinstance(event, AnsweredThrow):
        who = event.answer.source
    what = name_of(event).replace("_", " ")
    dice = dice_of(event)
    if dice:
        return Message("refusals.overtaken_by_dice", who=who, what=what, dice=dice)
    return Message("refusals.overtaken", who=who, what=what)
