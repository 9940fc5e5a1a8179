"""The table and its journal, kept in step. Nothing else changes either of them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from tablectl.journal.errors import JournalError
from tablectl.journal.store import Journal
from tablectl.table.apply import apply
from tablectl.table.events import Event, RulesChanged, SessionOpened
from tablectl.table.state import Table

# A void seldom reaches further back, and the game need not wait while the journal is replayed.
EVENTS_KEPT_AT_HAND = 50


def wall_clock() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


class RecordedTable:
    def __init__(
        self,
        journal: Journal,
        clock: Callable[[], str] | None = None,
        *,
        simulated: bool = False,
        name: str | None = None,
    ) -> None:
        """Without a clock, events are not dated."""
        self.journal = journal
        self.table = journal.table_at(journal.seq)
        # This says why the journal last failed, until it next succeeds.
        self.fault: str | None = None
        self._clock = clock
        self.simulated = simulated
        self.name = name
        self._recent: dict[int, tuple[Event, Table]] = {}

    def stamped(self, event: Event) -> Event:
        """The event with the number and time that it would have if it were recorded now."""
        return self._stamped(event, self.table.seq + 1)

    def record(self, event: Event, command: str | None = None) -> Event:
        """The table changes only once the event is on disk. Raises `JournalError` if it is not."""
        event = self.stamped(event)
        after = apply(self.table, event)
        try:
            self.journal.append(event, after, command)
        except JournalError as error:
            self.fault = str(error)
            raise
        self.table = after
        self.fault = None
        self._recent[event.seq] = (event, after)
        self._recent.pop(event.seq - EVENTS_KEPT_AT_HAND, None)
        return event

    def record_all(self, events: Sequence[Event]) -> None:
        """Records them in one commit, which for many events is far quicker."""
        table = self.table
        steps = []
        for event in events:
            stamped = self._stamped(event, table.seq + 1)
            table = apply(table, stamped)
            steps.append((stamped, table))
        self.journal.append_all(steps)
        self.table = table

    def _stamped(self, event: Event, seq: int) -> Event:
        if isinstance(event, RulesChanged | SessionOpened):
            event = replace(event, table=self.name)
        at = self._clock() if self._clock else None
        return replace(event, seq=seq, at=at, simulated=self.simulated)

    def event(self, seq: int) -> Event:
        if seq in self._recent:
            return self._recent[seq][0]
        return self.journal.event(seq)

    def table_at(self, seq: int) -> Table:
        if seq in self._recent:
            return self._recent[seq][1]
        return self.journal.table_at(seq)
