"""An event, in one line for people."""

from tablectl.language.catalogue import say
from tablectl.language.message import Message
from tablectl.rules.commands import Dice
from tablectl.rules.game import Unfinished
from tablectl.rules.money import show_money
from tablectl.table.commands import CountKind
from tablectl.table.events import (
    Acceptance,
    Adjusted,
    Amended,
    AnsweredThrow,
    ClockStepped,
    Corrected,
    CountRecorded,
    CrewChanged,
    DiceChanged,
    DiceEnrolled,
    DiceSentOut,
    Drawn,
    Event,
    EventLost,
    EvidenceEvent,
    EvidenceHeld,
    EvidenceReleased,
    EvidenceSealed,
    HousekeepingEvent,
    JournalRestored,
    LimitsChanged,
    MachineEvent,
    MoneyEvent,
    NoRollCalled,
    NoteAdded,
    Played,
    PlayEvent,
    Proposed,
    ReadingNoted,
    RecordEvent,
    Rolled,
    SensorFailed,
    SensorRecovered,
    SessionClosed,
    SessionOpened,
    SettingsChanged,
    SettledUp,
    SetUpClosed,
    SetUpEvent,
    SetUpOpened,
    SlipUndone,
    SoftwareChanged,
    SureSighting,
    ThrowEvent,
    Voided,
)

WARNINGS = {
    Unfinished.POINT_IS_ON: Message("events.point_is_on"),
    Unfinished.ROUND_UNDER_WAY: Message("events.round_under_way"),
    Unfinished.BETS_ARE_UP: Message("common.bets_are_up"),
    Unfinished.THROW_WAITS: Message("common.throw_waits"),
}
COUNT_KINDS = {
    CountKind.OPENING: Message("counts.opening"),
    CountKind.FILL: Message("counts.fill"),
    CountKind.CREDIT: Message("counts.credit"),
    CountKind.DROP: Message("counts.drop"),
    CountKind.CLOSING: Message("counts.closing"),
}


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
    if isinstance(event, MoneyEvent):
        return _money(event, currency)
    if isinstance(event, EvidenceEvent | MachineEvent):
        return _upkeep(event)
    if isinstance(event, RecordEvent):
        return _record(event, currency)
    rules = Message("events.rules", game=event.game, rules=event.house.name)
    return _with_reason(rules, event.reason)


def _play(event: PlayEvent, currency: str) -> Message:
    match event:
        case Rolled(result=roll):
            return Message("events.roll", dice=roll.dice, call=roll.call)
        case Drawn(result=draw):
            return Message("events.draw", player=draw.player, die=draw.die)
        case Played(result=result):
            what = result.describe(currency)
            return Message("events.late", what=what) if event.late else what
        case SlipUndone():
            return _with_reason(Message("events.undo", seq=event.undoes), event.reason)
        case Amended():
            return _with_reason(_amended(event), event.reason)
        case Voided(taken_back=old):
            voided = Message("events.void", roll=old.voids, dice=old.voided_dice)
            return _with_reason(voided, old.reason)
        case Corrected(taken_back=old, result=new):
            was = _dice_and_thrower(old.voided_dice, old.was_thrown_by)
            now = _dice_and_thrower(new.dice, new.thrown_by if old.was_thrown_by else None)
            corrected = Message("events.correct", roll=old.voids, old=was, new=now)
            return _with_reason(corrected, old.reason)


def _amended(event: Amended) -> Message:
    was = _dice_and_thrower(event.was, event.was_thrown_by)
    if event.dice is None:
        return Message("events.amend_to_no_roll", roll=event.amends, old=was)
    now = _dice_and_thrower(event.dice, event.thrown_by)
    return Message("events.amend", roll=event.amends, old=was, new=now)


def _dice_and_thrower(dice: Dice, thrower: int | None) -> Message:
    if thrower:
        return Message("events.thrown_by", dice=dice, player=thrower)
    return Message("common.dice", dice=dice)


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
                warnings = tuple(WARNINGS[warning] for warning in event.warnings)
                closed = Message("events.close_session_with_warnings", warnings=warnings)
            return _with_reason(closed, event.reason)
        case DiceChanged():
            changed = Message("events.change_dice", dice_set=event.dice_set)
            return _with_reason(changed, event.reason)
        case CrewChanged():
            return Message("events.change_crew", crew=event.crew)
        case SoftwareChanged():
            return Message("events.software", software=event.software)


def _money(event: MoneyEvent, currency: str) -> Message:
    match event:
        case LimitsChanged():
            limits = Message(
                "events.limits", limits=limits_in_words(event.minimum, event.maximum, currency)
            )
            if event.kept:
                return Message("events.limits_kept", what=limits, players=tuple(event.kept))
            return limits
        case CountRecorded():
            amount = show_money(event.amount, event.currency)
            count = Message("events.count", kind=COUNT_KINDS[event.kind], sum=amount)
            if event.mends:
                count = Message("events.count_mends", what=count, seq=event.mends)
            return _with_reason(count, event.reason)
        case SettledUp():
            payments = tuple(
                Message(
                    "events.pays",
                    payer=_party(payer),
                    payee=_party(payee),
                    sum=show_money(cents, currency),
                )
                for payer, payee, cents in event.payments
            )
            return Message("events.settle_up", payments=payments)


def limits_in_words(minimum: int | None, maximum: int | None, currency: str) -> Message:
    no_limit = Message("events.no_limit")
    least = show_money(minimum, currency) if minimum else no_limit
    most = show_money(maximum, currency) if maximum else no_limit
    return Message("events.from_to", least=least, most=most)


def _party(player: int) -> Message:
    return Message("events.player", player=player) if player else Message("events.house")


def _record(
    event: NoteAdded | Adjusted | EventLost | JournalRestored | SetUpEvent, currency: str
) -> Message:
    match event:
        case NoteAdded():
            if event.roll:
                return Message("events.note_on_roll", roll=event.roll, text=event.text)
            return Message("events.note", text=event.text)
        case Adjusted():
            sums = tuple(
                Message("events.adjustment", player=row.player, sum=show_money(row.net, currency))
                for row in event.adjustments
            )
            adjusted = Message("events.adjust", sums=sums)
            if event.roll:
                adjusted = Message("events.on_roll", what=adjusted, roll=event.roll)
            return _with_reason(adjusted, event.reason)
        case EventLost():
            return Message("events.lost")
        case JournalRestored():
            return Message("events.restored", ends=event.backup_ends)
        case SetUpOpened():
            return Message("events.open_setup")
        case SettingsChanged():
            return Message("events.settings", changes=event.changes)
        case SetUpClosed():
            return Message("events.close_setup")


def _upkeep(event: EvidenceEvent | MachineEvent) -> Message:
    match event:
        case EvidenceHeld():
            return _with_reason(Message("events.hold", roll=event.roll), event.reason)
        case EvidenceReleased():
            return _with_reason(Message("events.release", roll=event.roll), event.reason)
        case EvidenceSealed():
            return Message("events.seal")
        case SensorFailed():
            return _with_reason(Message("events.sensor_down", sensor=event.sensor), event.reason)
        case SensorRecovered():
            return Message("events.sensor_up", sensor=event.sensor)
        case ClockStepped():
            return clock_step(event.by_s)


def clock_step(by_s: int) -> Message:
    minutes, seconds = divmod(abs(by_s), 60)
    hours, minutes = divmod(minutes, 60)
    if by_s < 0:
        return Message("events.clock_back", hours=hours, minutes=minutes, seconds=seconds)
    return Message("events.clock_forward", hours=hours, minutes=minutes, seconds=seconds)


def _with_reason(what: Message, reason: str) -> Message:
    return Message("events.with_reason", what=what, reason=reason) if reason else what
