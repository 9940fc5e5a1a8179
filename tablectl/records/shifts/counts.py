"""What the counts of chips and cash say that a table has won."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from tablectl.journal.store import Journal
from tablectl.records.history.search import seqs_named
from tablectl.records.history.span import Span
from tablectl.table.commands import CountKind
from tablectl.table.events import CountRecorded

ADDS_TO_WIN = (CountKind.CLOSING, CountKind.CREDIT, CountKind.DROP)


class TableResult(NamedTuple):
    win: int = 0
    drop: int = 0

    @property
    def hold(self) -> float | None:
        return self.win / self.drop if self.drop else None


class CountedSheet(NamedTuple):
    """One session's counts, as they stand after any mending."""

    number: int
    counts: list[CountRecorded]

    @property
    def result(self) -> TableResult | None:
        kinds = {count.kind for count in self.counts}
        currencies = {count.currency for count in self.counts}
        if not kinds >= {CountKind.OPENING, CountKind.CLOSING} or len(currencies) > 1:
            return None
        sums = Counter[CountKind]()
        for count in self.counts:
            sums[count.kind] += count.amount
        win = sum(cents if kind in ADDS_TO_WIN else -cents for kind, cents in sums.items())
        return TableResult(win, sums[CountKind.DROP])


def counted_sheets(journal: Journal, span: Span) -> list[CountedSheet]:
    """Those that began in the span, with whatever was counted or mended for them afterwards."""
    sheets: dict[int, dict[int, CountRecorded]] = {}
    for seq in seqs_named(journal, CountRecorded.type):
        count = journal.event(seq) if seq > span.after else None
        if isinstance(count, CountRecorded) and count.sheet in span:
            sheets.setdefault(count.sheet, {})[count.mends or count.seq] = count
    return [CountedSheet(number, list(counts.values())) for number, counts in sheets.items()]


def total_of(sheets: Iterable[CountedSheet]) -> dict[str, TableResult]:
    """It is by currency. A sheet that has no result adds nothing, not even its drop."""
    totals: dict[str, TableResult] = {}
    for sheet in sheets:
        if result := sheet.result:
            currency = sheet.counts[0].currency
            win, drop = totals.get(currency, TableResult())
            totals[currency] = TableResult(win + result.win, drop + result.drop)
    return totals
