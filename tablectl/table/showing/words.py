"""An event, in one line for people."""

from tablectl.language.catalogue import say
from tablectl.language.message import Message
from tablectl.table.events import (
    Acceptance,
    AnsweredThrow,
    Corrected,
    DiceChanged,
    DiceEnrolled,
    DiceSentOut,
    Drawn,
    Event,
    HousekeepingEvent,
    NoRollCalled,
    Played,
    PlayEvent,
    Proposed,
    ReadingNoted,
    Rolled,
    SessionClosed,
    SessionOpened,
    SoftwareChanged,
    SureSighting,
    ThrowEvent,
    Voided,
)


def event_line(event: Event, currency: str = "") -> str:
    """It has no control characters, since people's text may go to a terminal."""
    line = _what_happened(event, currency)
    who = by_whom(event)
    if who:
        line = Message("events.with_who", what=line, who=who)
    return printable(say(line))


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def by_whom(event: Event) -> Message | None:
    station = event.station or ""
    if isinstance(event, AnsweredThrow):
        source = event.answer.source
        match event.answer.accepted:
            case Acceptance.AUTO:
                return Message("events.stood_by_itself", source=source)
            case Acceptance.CONFIRMED:
                return Message("events.confirmed_at", source=source, station=station)
            case Acceptance.KEYED:
                return Message("events.keyed_at", station=station)
    if event.supervisor:
        return Message("events.supervisor_at", supervisor=event.supervisor, station=station)
    return Message("events.at", station=station) if station else None


def _what_happened(event: Event, currency: str) -> Message:
    if isinstance(event, PlayEvent):
        return _play(event, currency)
    if isinstance(event, ThrowEvent):
        return _throw(event)
    if isinstance(event, HousekeepingEvent):
        return _housekeeping(event)
    rules = Message("events.rules", game=event.game, rules=event.house.name)
    return _with_reason(rules, event.reason)


def _play(event: PlayEvent, currency: str) -> Message:
    match event:
        case Rolled(result=roll):
            return Message("events.roll", dice=roll.dice, call=roll.call)
        case Drawn(result=draw):
            return Message("events.draw", player=draw.player, die=draw.die)
        case Played(result=result):
            return result.describe(currency)
        case Voided(taken_back=old):
            voided = Message("events.void", roll=old.voids, dice=old.voided_dice)
            return _with_reason(voided, old.reason)
        case Corrected(taken_back=old, result=new):
            corrected = Message("events.correct", roll=old.voids, old=old.voided_dice, new=new.dice)
            return _with_reason(corrected, old.reason)


def _throw(event: ThrowEvent) -> Message:
    match event:
        case DiceSentOut():
            return Message("events.dice_out")
        case NoRollCalled():
            return _with_reason(Message("events.no_roll"), event.reason)
        case Proposed(sighting=sighting) | ReadingNoted(sighting=sighting):
            if not isinstance(sighting, SureSighting):
                unsure = Message("events.unsure", source=sighting.source)
                return _with_reason(unsure, sighting.reason)
            if isinstance(event, Proposed):
                return Message("events.proposal", source=sighting.source, dice=sighting.dice)
            return Message("events.reading", source=sighting.source, dice=sighting.dice)


def _housekeeping(event: HousekeepingEvent) -> Message:
    match event:
        case DiceEnrolled():
            dice = event.enrolled or Message("events.no_dice")
            return _with_reason(Message("events.enrol", dice=dice), event.reason)
        case SessionOpened():
            dice_set = event.dice_set or Message("events.unnamed")
            return Message("events.open_session", crew=event.crew, dice_set=dice_set)
        case SessionClosed():
            closed = Message("events.close_session")
            if event.warnings:
                warnings = tuple(warning.replace("_", " ") for warning in event.warnings)
                closed = Message("events.close_session_with_warnings", warnings=warnings)
            return _with_reason(closed, event.reason)
        case DiceChanged():
            changed = Message("events.change_dice", dice_set=event.dice_set)
            return _with_reason(changed, event.reason)
        case SoftwareChanged():
            return Message("events.software", software=event.software)


def _with_reason(what: Message, reason: str) -> Message:
    return Message("events.with_reason", what=what, reason=reason) if reason else what
