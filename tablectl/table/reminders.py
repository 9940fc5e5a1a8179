"""How each move changes what the dealers must be reminded of."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from tablectl.rules.commands import GameCommand
from tablectl.rules.results import Result, RollResult
from tablectl.table.corrections.undone_bets import undone_after
from tablectl.table.events import (
    Acceptance,
    Amended,
    Drawn,
    Played,
    PlayEvent,
    Rolled,
    SlipUndone,
)
from tablectl.table.state import Charge, KeyedMove, Reminders, Table, WorkEvent

MOST_CHARGES = 48
MOST_OFFERED_TO_UNDO = 12


def reminders_after(before: Table, after: Table, event: PlayEvent) -> Reminders:
    work_event = before.work_event
    charges = before.reminders.charges
    draw: Mapping[int, int] = {}
    if isinstance(event, Drawn):
        draw = {**before.game.draw, event.result.player: event.result.die}
    elif isinstance(event, SlipUndone):
        charges = (*charges, *_refunds(event))
    elif isinstance(event, Played) and not event.result.ends_round:
        result = event.result
        draw = result.draw
        charges = (*charges, *_charge(event.seq, result.command(), result.commission_charged))
        # The sums that came with a correction may be unpaid when its bets are made again.
        if work_event and result.closes_sheet and not event.remade:
            work_event = replace(work_event, closed=True)
    else:
        work_event = WorkEvent(event, before.game, after.game)
        charges = ()
    return Reminders(
        work_event=work_event,
        charges=charges[-MOST_CHARGES:],
        undone_bets=undone_after(before.reminders.undone_bets, before.game, event),
        draw=draw,
        to_undo=_to_undo(before.reminders.to_undo, event)[-MOST_OFFERED_TO_UNDO:],
        unchecked_blank=_unchecked_blank(before, event),
    )


def _charge(seq: int, command: GameCommand, cents: int) -> Iterator[Charge]:
    if cents and command.concerns:
        yield Charge(seq, command.concerns.player, command.concerns.bet, cents)


def _refunds(event: SlipUndone) -> Iterator[Charge]:
    """A later change to the same bet stands, but may now owe another commission."""
    standing = {row.seq: row.result for row in event.replay.replayed}
    for difference in event.differences:
        command = difference.dropped or _command_of(standing[difference.seq])
        for row in difference.adjustments:
            yield from _charge(event.seq, command, -row.net)


def _command_of(result: Result) -> GameCommand:
    assert not isinstance(result, RollResult), "No roll follows a slip that can be undone."
    return result.command()


def _to_undo(earlier: tuple[KeyedMove, ...], event: PlayEvent) -> tuple[KeyedMove, ...]:
    if isinstance(event, SlipUndone | Amended):
        dropped = {difference.seq for difference in event.differences if difference.dropped}
        return tuple(move for move in earlier if move.seq not in dropped)
    if not isinstance(event, Played) or event.result.ends_round:
        return ()
    # A bet that is booked ahead of some throws has been followed by them.
    return earlier if event.replay else (*earlier, KeyedMove(event.seq, event.result.command()))


def _unchecked_blank(before: Table, event: PlayEvent) -> int | None:
    if isinstance(event, Rolled):
        stood_by_itself = event.answer.accepted is Acceptance.AUTO
        return event.seq if stood_by_itself and before.game.is_blank(event.result) else None
    if isinstance(event, Played) and not event.result.moves_play_on:
        return before.reminders.unchecked_blank
    return None
