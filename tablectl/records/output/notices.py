"""What a reader must know before trusting a record: whose it is, and what it is not."""

from datetime import timedelta

from tablectl.journal.store import Journal
from tablectl.language.catalogue import say
from tablectl.language.message import Message
from tablectl.records.history.search import restores_in, seqs_named
from tablectl.records.history.span import Span, clock_steps
from tablectl.records.history.times import local_time, moment
from tablectl.table.events import ClockStepped, Event, JournalRestored, RulesChanged, SessionOpened
from tablectl.table.showing.words import clock_step, event_line

SIMULATED = Message("records.simulated")
MOST_STEPS_TOLD = 10


def table_name(journal: Journal, seq: int) -> str | None:
    """The name that the table had at this event, if the journal says."""
    for named_at in reversed(seqs_named(journal, SessionOpened.type, RulesChanged.type)):
        event = journal.event(named_at) if named_at <= seq else None
        if isinstance(event, SessionOpened | RulesChanged) and event.table:
            return event.table
    return None


def notices(journal: Journal, span: Span) -> list[Message]:
    simulated = [SIMULATED] if was_simulated(journal, span) else []
    return simulated + restores(journal, span) + steps_of_the_clock(journal, span)


def was_simulated(journal: Journal, span: Span) -> bool:
    runs = journal.indexed().simulated
    return any(max(run.start, span.after + 1) < min(run.stop, span.until + 1) for run in runs)


def restores(journal: Journal, span: Span) -> list[Message]:
    return [
        Message("records.restored", time=local_time(event), lost=_lost_in(event))
        for event in restores_in(journal)
        if event.seq in span.seqs
    ]


def steps_of_the_clock(journal: Journal, span: Span) -> list[Message]:
    steps = [seq for seq in clock_steps(journal) if seq in span.seqs]
    told = [
        Message("records.clock_stepped", seq=seq, what=clock_step(_step_at(journal, seq)))
        for seq in steps[:MOST_STEPS_TOLD]
    ]
    if len(steps) > MOST_STEPS_TOLD:
        told.append(Message("records.more_steps", count=len(steps) - MOST_STEPS_TOLD))
    if left_out := sum(len(gap) for gap in span.gaps if gap.stop <= span.until):
        told.append(Message("records.left_out", count=left_out))
    return told


def _step_at(journal: Journal, seq: int) -> int:
    event = journal.event(seq)
    if isinstance(event, ClockStepped):
        return event.by_s
    return round((moment(event) - moment(journal.event(seq - 1))) / timedelta(seconds=1))


def record_line(event: Event, currency: str = "") -> str:
    """Records leave out the events that were lost, so a restore's own line gives their numbers."""
    line = event_line(event, currency)
    if isinstance(event, JournalRestored):
        return say(Message("records.with_lost", what=line, lost=_lost_in(event)))
    return line


def _lost_in(restore: JournalRestored) -> Message:
    first = restore.backup_ends + 1
    last = restore.seq - 1
    if first > last:
        return Message("records.none_lost")
    if first == last:
        return Message("records.one_lost", seq=first)
    return Message("records.lost", first=first, last=last)
