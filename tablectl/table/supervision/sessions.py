"""Sessions and changes of dice: who and what was at the table. Play never waits for one."""

from tablectl.language.message import Message
from tablectl.rules.refusal import not_now
from tablectl.table.commands import OpenSession
from tablectl.table.events import (
    CrewChanged,
    DiceChanged,
    SessionClosed,
    SessionOpened,
    SoftwareChanged,
)
from tablectl.table.state import Table


def open_session(
    table: Table, command: OpenSession, software: str, rules_hash: str
) -> SessionOpened:
    if table.session:
        raise not_now(Message("refusals.session_is_open", session=table.session.seq))
    return SessionOpened(
        crew=command.crew,
        dice_set=command.dice_set or table.dice_set,
        software=software,
        rules_hash=rules_hash,
    )


def close_session(table: Table, reason: str) -> SessionClosed:
    """Anything unfinished is only a warning, since a crew may change in the middle of a hand."""
    if not table.session:
        raise not_now(Message("refusals.no_session_is_open"))
    warnings = tuple(table.unfinished())
    return SessionClosed(session=table.session.seq, reason=reason, warnings=warnings)


def change_crew(table: Table, crew: tuple[str, ...]) -> CrewChanged:
    if not table.session:
        raise not_now(Message("refusals.no_session_is_open"))
    return CrewChanged(crew=crew)


def change_dice(table: Table, dice_set: str, reason: str) -> DiceChanged:
    if dice_set == table.dice_set:
        raise not_now(Message("refusals.dice_in_play_already", dice_set=dice_set))
    return DiceChanged(dice_set=dice_set, was=table.dice_set, reason=reason)


def upgraded(table: Table, software: str) -> SoftwareChanged | None:
    """The event for software that has changed under an open session."""
    if table.session and table.session.software != software:
        return SoftwareChanged(software=software)
    return None
