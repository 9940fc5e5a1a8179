"""How each event changes the table. An event carries its results, so no rule is applied here."""

from dataclasses import replace

from tablectl.rules.commands import Dice
from tablectl.table.events import (
    Acceptance,
    Amended,
    AnsweredThrow,
    Corrected,
    CountRecorded,
    CrewChanged,
    DiceChanged,
    DiceEnrolled,
    DiceSentOut,
    Drawn,
    Event,
    HousekeepingEvent,
    JournalRestored,
    LimitsChanged,
    MoneyEvent,
    NoRollCalled,
    Played,
    PlayEvent,
    Proposed,
    ReadingNoted,
    RecordEvent,
    ResumePoints,
    Rolled,
    RulesChanged,
    SensorFailed,
    SensorRecovered,
    SessionClosed,
    SessionOpened,
    SettledUp,
    SetUpClosed,
    SetUpOpened,
    SlipUndone,
    SoftwareChanged,
    ThrowEvent,
    Voided,
    dice_of,
)
from tablectl.table.night import Night, night_after
from tablectl.table.reminders import reminders_after
from tablectl.table.state import NO_FACES, CountSheet, Reminders, Session, Table
from tablectl.table.supervision.counts import sheet_after
from tablectl.table.tabs import tabs_after

MOST_SETS_TALLIED = 50


def apply(table: Table, event: Event) -> Table:
    table = replace(table, seq=event.seq)
    if isinstance(event, AnsweredThrow):
        table = _answered(table, event.answer.answers)
        table = _resuming_from(table, event.answer.resume_points)
    if event.on_tabs:
        table = replace(table, tabs=tabs_after(table.tabs, event))
    if isinstance(event, PlayEvent):
        after = _after_any_leaving(_after_play(table, event))
        reminders = reminders_after(table, after, event)
        return replace(
            after, reminders=reminders, night=night_after(table.night, table.game, event)
        )
    if isinstance(event, MoneyEvent):
        return _after_money(table, event)
    if isinstance(event, ThrowEvent):
        return _after_throw(table, event)
    if isinstance(event, HousekeepingEvent):
        return _after_housekeeping(table, event)
    if isinstance(event, RecordEvent):
        return _after_record(table, event)
    return _after_new_rules(table, event)


def _after_play(table: Table, event: PlayEvent) -> Table:
    match event:
        case Rolled():
            table = _tallied(table, event.dice_set, added=event.result.dice)
            play = table.play.after_roll(event.seq, event.result)
            # A blank that nobody has checked may be only a tumble, with the real throw to come.
            is_unchecked = event.answer.accepted is Acceptance.AUTO
            is_due = table.roll_is_due and is_unchecked and table.game.is_blank(event.result)
            return replace(table, play=play, last=event, showing=True, roll_is_due=is_due)
        case Voided() | Corrected():
            taken_back = event.taken_back
            table = _tallied(table, taken_back.dice_set, dice_of(event), taken_back.voided_dice)
            play = taken_back.restored
            if isinstance(event, Corrected):
                play = play.after_roll(event.seq, event.result)
            else:
                # What was voided may have been only a tumble, with the real throw still to come.
                table = replace(table, roll_is_due=True)
        case Amended():
            table = _tallied(table, event.dice_set, event.dice or (), event.was)
            play = event.replay.play_after()
            table = replace(table, roll_is_due=table.roll_is_due or event.dice is None)
        case Drawn():
            return replace(table, play=table.play.after(event.result), roll_is_due=False)
        case SlipUndone():
            return replace(table, play=event.replay.play_after())
        case Played():
            play = event.replay.play_after() if event.replay else table.play.after(event.result)
            if event.result.settled is None:
                # The dealers have nothing new to do, so what they were shown stays.
                return replace(table, play=play)
    return replace(table, play=play, last=event, showing=True)


def _after_throw(table: Table, event: ThrowEvent) -> Table:
    match event:
        case DiceSentOut():
            return replace(table, dice_out=True, roll_is_due=True, showing=False)
        case Proposed():
            if event.answers:
                table = _answered(table, event.answers)
            table = _resuming_from(table, event.sighting.resume_points)
            return replace(table, waiting=(*table.waiting, event), dice_out=False, showing=False)
        case ReadingNoted():
            table = _resuming_from(table, event.sighting.resume_points)
            if event.score is not None:
                return table
            return replace(table, shadowed=event, dice_out=False)
        case NoRollCalled():
            return replace(table, last=event, showing=False)


def _after_housekeeping(table: Table, event: HousekeepingEvent) -> Table:
    match event:
        case SessionOpened():
            session = Session(event.seq, event.at, event.crew, event.software)
            return replace(
                table,
                session=session,
                dice_set=event.dice_set,
                night=Night(after=event.seq),
                count_sheet=CountSheet(event.seq, is_a_session=True),
            )
        case CrewChanged():
            return replace(table, session=table.session and replace(table.session, crew=event.crew))
        case SessionClosed():
            sheet = table.count_sheet
            counts = sheet.counts if sheet.number == event.session else ()
            return replace(table, session=None, count_sheet=CountSheet(event.session, True, counts))
        case SoftwareChanged():
            if table.session is None:
                return table
            return replace(table, session=replace(table.session, software=event.software))
        case DiceChanged():
            return replace(table, dice_set=event.dice_set)
        case DiceEnrolled():
            return replace(table, enrolled=event.enrolled)


def _after_money(table: Table, event: MoneyEvent) -> Table:
    match event:
        case LimitsChanged():
            house = table.game.with_limits(table.house, event.minimum, event.maximum)
            return replace(
                table, house=house, kept_minimums=event.kept, other_limits_until=table.seq
            )
        case CountRecorded():
            return replace(table, count_sheet=sheet_after(table.count_sheet, event))
        case SettledUp():
            return replace(table, tabs=tabs_after(table.tabs, event))


def _after_any_leaving(table: Table) -> Table:
    """Whoever takes a player's seat next does not inherit his minimum."""
    kept = table.kept_minimums
    if all(player in table.game.seats for player in kept):
        return table
    still_kept = {player: least for player, least in kept.items() if player in table.game.seats}
    return replace(table, kept_minimums=still_kept, other_limits_until=table.seq)


def _after_record(table: Table, event: RecordEvent) -> Table:
    match event:
        case JournalRestored():
            return _after_restore(table)
        case SetUpOpened() | SetUpClosed():
            return replace(table, setting_up=isinstance(event, SetUpOpened))
        case SensorFailed():
            return replace(table, sensors_down=(*table.sensors_down, event.sensor))
        case SensorRecovered():
            still_down = tuple(name for name in table.sensors_down if name != event.sensor)
            return replace(table, sensors_down=still_down)
        case _:
            return table


def _after_new_rules(table: Table, event: RulesChanged) -> Table:
    """The last sums may still be unpaid, so they are kept while they are in the same currency."""
    work_event = table.work_event if event.house.currency == table.house.currency else None
    if work_event and not table.showing:
        work_event = replace(work_event, closed=True)
    return replace(
        table,
        house=event.house,
        play=event.play,
        configured=event.configured or table.configured,
        last=None,
        showing=False,
        reminders=Reminders(work_event),
        night=table.night if event.game == table.game.name else Night(after=event.seq),
        kept_minimums={},
    )


def _after_restore(table: Table) -> Table:
    """Whatever was in hand when the copy was made was dealt with long ago, in the lost events."""
    work_event = table.work_event and replace(table.work_event, closed=True)
    return replace(
        table,
        restored_at=table.seq,
        waiting=(),
        shadowed=None,
        dice_out=False,
        roll_is_due=False,
        showing=False,
        reminders=Reminders(work_event),
    )


def _answered(table: Table, proposals: tuple[int, ...]) -> Table:
    waiting = tuple(proposal for proposal in table.waiting if proposal.seq not in proposals)
    return replace(table, waiting=waiting, shadowed=None, dice_out=False)


def _resuming_from(table: Table, resume_points: ResumePoints | None) -> Table:
    if not resume_points:
        return table
    return replace(table, resume_points={**table.resume_points, **resume_points})


def _tallied(table: Table, dice_set: str | None, added: Dice, removed: Dice = ()) -> Table:
    """The set that was last rolled goes to the end, so that the stalest is the one forgotten."""
    if dice_set is None:
        # The earliest journals did not say which dice were rolled.
        return table
    tallies = dict(table.tallies)
    counts = tallies.pop(dice_set, NO_FACES)
    tallies[dice_set] = tuple(
        max(0, count + added.count(face) - removed.count(face))
        for face, count in enumerate(counts, 1)
    )
    return replace(table, tallies=dict(list(tallies.items())[-MOST_SETS_TALLIED:]))
