"""Takes a table's pictures and films back from its copy in an archive."""

import shutil
import time
from contextlib import closing, suppress
from itertools import takewhile
from pathlib import Path

from tablectl.archive.folders import copies_of, table_of
from tablectl.journal.errors import JournalError
from tablectl.journal.evidence.files import EventFiles, shelves_in
from tablectl.journal.evidence.retention import WARN_BELOW, KeepingTimes, Retention
from tablectl.journal.head_file import HeadFile
from tablectl.journal.store import JOURNAL_FILE, Journal


def other_copies(copy: Path) -> list[Path]:
    """The table's other journals, if the archive has seen it fork."""
    copy = copy.resolve()
    return [other for other in copies_of(copy.parent, table_of(copy) or "") if other != copy]


def last_number_used(folder: Path) -> int:
    """A journal may be damaged, or may lack the last events, so its head file counts too."""
    head = HeadFile(folder).head
    last_used = head.seq if head else 0
    with suppress(JournalError), closing(Journal(folder / JOURNAL_FILE, read_only=True)) as journal:
        last_used = max(last_used, journal.seq)
    return last_used


def copy_evidence_back(journal: Journal, copy: Path, data: Path, times: KeepingTimes) -> int:
    """An archive may hold more than a card can, so it takes only what the table must still keep.

    The newest come first, in case even those do not fit. It gives the number of files.
    """
    retention = Retention(journal, times)
    wanted = []
    for kind, shelf in shelves_in(copy).items():
        spares = retention.spare_files(shelf, time.time())
        old = {spare.file.seq for spare in takewhile(lambda spare: spare.has_had_its_days, spares)}
        seqs = (seq for seq in shelf.files.seqs() if seq <= journal.seq and seq not in old)
        wanted += [(seq, shelf.files.path(seq), EventFiles(data, kind).path(seq)) for seq in seqs]
    count = 0
    for _, source, target in sorted(wanted, reverse=True):
        if shutil.disk_usage(data).free < WARN_BELOW:
            break
        if not target.exists():
            target.parent.mkdir(exist_ok=True)
            shutil.copy2(source, target)
            count += 1
    return count
