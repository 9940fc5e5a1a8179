"""What a reader must know before trusting a record: whose it is, and what it is not."""

from tablectl.journal.store import Journal
from tablectl.language.catalogue import say
from tablectl.language.message import Message
from tablectl.records.history.search import events_marked, events_named
from tablectl.records.history.span import Span
from tablectl.records.history.times import local_time
from tablectl.table.events import Event, JournalRestored, RulesChanged, SessionOpened
from tablectl.table.showing.words import event_line

SIMULATED = Message("records.simulated")


def table_name(journal: Journal, seq: int) -> str | None:
    """The name that the table had at this event, if the journal says."""
    for event in reversed(events_named(journal, SessionOpened.type, RulesChanged.type)):
        if isinstance(event, SessionOpened | RulesChanged) and event.table and event.seq <= seq:
            return event.table
    return None


def notices(journal: Journal, span: Span) -> list[Message]:
    simulated = [SIMULATED] if was_simulated(journal, span) else []
    return simulated + restores(journal, span)


def was_simulated(journal: Journal, span: Span) -> bool:
    return any(seq in span.seqs for seq in events_marked(journal, "simulated"))


def restores(journal: Journal, span: Span) -> list[Message]:
    return [
        Message("records.restored", time=local_time(event), lost=_lost_in(event))
        for event in events_named(journal, JournalRestored.type)
        if isinstance(event, JournalRestored) and event.seq in span.seqs
    ]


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
