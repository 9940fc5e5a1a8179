"""Notices that the journal has been put back to an older copy, and says so on the record.

Subscribers drop any `seq` that they have had. So the numbers that the lost events used are filled
with placeholders, and play goes on from the first number that nobody has seen.
"""

import logging

from tablectl.controller.recorded_table import RecordedTable
from tablectl.journal.head_file import Head
from tablectl.table.events import EventLost, JournalRestored

# This is a few weeks of play. To fill more would keep the table waiting.
MOST_FILLED = 100_000
log = logging.getLogger(__name__)


def account_for_restore(recorded: RecordedTable, last_known: Head | None) -> None:
    """`last_known` is how far some journal had got, by the data folder or by the broker."""
    journal = recorded.journal
    if last_known and _is_lost(recorded, last_known):
        record_restore(recorded, last_known.seq)
    elif journal.is_a_backup():
        record_restore(recorded, journal.seq)


def record_restore(recorded: RecordedTable, last_used: int) -> None:
    backup_ends = recorded.table.seq
    lost = max(0, last_used - backup_ends)
    fillers = [EventLost()] * lost if lost <= MOST_FILLED else []
    recorded.record_all([*fillers, JournalRestored(backup_ends=backup_ends)])
    recorded.journal.forget_being_a_backup()
    log.warning("the journal was restored from a copy that ends at event %d", backup_ends)


def _is_lost(recorded: RecordedTable, head: Head) -> bool:
    """A head of some other journal is no sign of a restore, since a table may be started afresh."""
    journal = recorded.journal
    is_this_journals = head.journal == journal.identity
    is_accounted_for = recorded.table.restored_at > head.seq
    return is_this_journals and not is_accounted_for and journal.hash_at(head.seq) != head.hash
