"""Counting a session's chips and cash. A slip is mended by a later count, and never erased."""

from tablectl.language.message import Message
from tablectl.rules.money import MOST_CENTS
from tablectl.rules.refusal import Reason, Refusal, not_now
from tablectl.table.commands import Count, CountKind
from tablectl.table.events import CountRecorded
from tablectl.table.state import CountSheet, History, StandingCount, Table

MOST_ON_A_SHEET = 200
ONCE_A_SESSION = (CountKind.OPENING, CountKind.CLOSING)


def count(table: Table, history: History, command: Count) -> CountRecorded:
    amount = _amount_of(command, table)
    if command.mends is None:
        mends = None
        sheet = _sheet_for(table, command.kind)
    else:
        slip = history.event(command.mends) if 1 <= command.mends <= table.seq else None
        if not isinstance(slip, CountRecorded):
            raise Refusal(Reason.INVALID, Message("refusals.not_a_count", seq=command.mends))
        mends = slip.mends or slip.seq
        sheet = slip.sheet
    _check_there_is_room(table.count_sheet, sheet, command.kind, mends)
    return CountRecorded(
        kind=command.kind,
        amount=amount,
        currency=table.house.currency,
        denominations=command.denominations,
        sheet=sheet,
        mends=mends,
        reason=command.reason,
    )


def sheet_after(sheet: CountSheet, event: CountRecorded) -> CountSheet:
    if event.sheet < sheet.number:
        return sheet
    earlier = sheet.counts if event.sheet == sheet.number else ()
    counts = {count.seq: count for count in earlier}
    seq = event.mends or event.seq
    counts[seq] = StandingCount(seq, event.kind, event.amount)
    is_a_session = sheet.is_a_session and event.sheet == sheet.number
    return CountSheet(event.sheet, is_a_session, tuple(counts.values()))


def _amount_of(command: Count, table: Table) -> int:
    if not command.denominations:
        if command.amount is None:
            raise Refusal(Reason.INVALID, Message("refusals.count_needs_amount"))
        return command.amount
    total = sum(value * number for value, number in command.denominations)
    if command.amount not in (None, total) or total > MOST_CENTS:
        raise Refusal(
            Reason.INVALID, Message("refusals.count_differs", sum=table.house.money(total))
        )
    return total


def _sheet_for(table: Table, kind: CountKind) -> int:
    """A drop is often counted after its session has closed, and still belongs to it."""
    if table.session:
        return table.session.seq
    sheet = table.count_sheet
    if kind is CountKind.OPENING and sheet.is_a_session:
        raise not_now(Message("refusals.no_session_is_open"))
    is_closed = any(count.kind is CountKind.CLOSING for count in sheet.counts)
    is_new = not sheet.number or (kind is CountKind.OPENING and is_closed)
    return table.seq + 1 if is_new else sheet.number


def _check_there_is_room(
    latest: CountSheet, sheet: int, kind: CountKind, mends: int | None
) -> None:
    others = [count for count in latest.counts if sheet == latest.number and count.seq != mends]
    if len(others) >= MOST_ON_A_SHEET:
        raise not_now(Message("refusals.too_many_counts", most=MOST_ON_A_SHEET))
    for other in others:
        if other.kind is kind and kind in ONCE_A_SESSION:
            raise not_now(Message("refusals.counted_already", seq=other.seq))
