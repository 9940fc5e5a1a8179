"""The table and its journal, kept in step. Nothing else changes either of them."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from tablectl.journal.errors import JournalError
from tablectl.journal.store import Journal
from tablectl.table.apply import apply
from tablectl.table.events import Event, Rolled, RulesChanged, Seal, SessionOpened
from tablectl.table.money import entries
from tablectl.table.state import Table

# A void seldom reaches further back, and the game need not wait while the journal is replayed.
EVENTS_KEPT_AT_HAND = 50
LONGEST_BREAK = timedelta(hours=6)


def wall_clock() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def _is_after_a_break(last_roll_at: str | None, now: str | None) -> bool:
    if not (last_roll_at and now):
        return False
    return datetime.fromisoformat(now) - datetime.fromisoformat(last_roll_at) > LONGEST_BREAK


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
        # The next event carries these. Any thread may add one.
        self.unsealed = deque[Seal]()
        self._recent: dict[int, tuple[Event, Table]] = {}

    def now(self) -> str | None:
        return self._clock() if self._clock else None

    def stamped(self, events: Sequence[Event]) -> list[Event]:
        """The events with the numbers and time that they would have if they were recorded now."""
        return [self._stamped(event, seq) for seq, event in enumerate(events, self.table.seq + 1)]

    def record(self, event: Event, command: str | None = None) -> Event:
        return self.record_all([event], command)

    def record_all(self, events: Sequence[Event], command: str | None = None) -> Event:
        """Records them in one commit, and gives the last.

        The table changes only once they are on disk. Raises `JournalError` if they are not.
        """
        table = self.table
        steps = []
        seals = tuple(self.unsealed.copy())
        if seals:
            events = [*events[:-1], replace(events[-1], seals=seals)]
        for event in self.stamped(events):
            table = apply(table, event)
            steps.append((event, table))
        try:
            if len(steps) == 1:
                self.journal.append(*steps[0], command)
            else:
                self.journal.append_all(steps, command)
        except JournalError as error:
            self.fault = str(error)
            raise
        self.table = table
        self.fault = None
        for _ in seals:
            self.unsealed.popleft()
        for event, after in steps:
            self._recent[event.seq] = (event, after)
            self._recent.pop(event.seq - EVENTS_KEPT_AT_HAND, None)
        return steps[-1][0]

    def _stamped(self, event: Event, seq: int) -> Event:
        if isinstance(event, RulesChanged | SessionOpened):
            event = replace(event, table=self.name)
        at = self.now()
        if isinstance(event, Rolled) and _is_after_a_break(self.table.night.last_roll_at, at):
            event = replace(event, begins_night=True)
        if not self.table.game.house_banks and entries(event):
            event = replace(event, on_tabs=True)
        return replace(event, seq=seq, at=at, simulated=self.simulated)

    def event(self, seq: int) -> Event:
        if seq in self._recent:
            return self._recent[seq][0]
        return self.journal.event(seq)

    def table_at(self, seq: int) -> Table:
        if seq in self._recent:
            return self._recent[seq][1]
        return self.journal.table_at(seq)
