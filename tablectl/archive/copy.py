"""One journal in an archive, with its pictures, films and settings. It is only ever added to."""

from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path

from tablectl.archive.folders import ALARM_FILE, SETTINGS_FOLDER, settings_in
from tablectl.journal.data_folder import open_journal
from tablectl.journal.evidence.files import shelves_in
from tablectl.journal.evidence.retention import KeepingTimes, Retention
from tablectl.journal.head_file import Head, HeadFile
from tablectl.journal.rows import CheckedRows
from tablectl.safe_files import replace_file

ALARM_ADVICE = "Delete this file to end the alarm."
# These two make catching up four times as quick as a table's own small pages and commits would.
PAGE_BYTES = 16_384
MOST_UNSAVED = 20_000


class Copy:
    """Raises `JournalError` or `OSError` if the disk fails, and is then to be closed."""

    def __init__(self, folder: Path, times: KeepingTimes) -> None:
        self.folder = folder
        with ExitStack() as stack:
            self.journal = stack.enter_context(open_journal(folder, PAGE_BYTES))
            # The events up to this one are on disk.
            self.kept = self.journal.seq
            self.shelves = shelves_in(folder)
            self.retention = Retention(self.journal, times)
            self._head_file = HeadFile(folder)
            self._furthest = self._head_file.head.seq if self._head_file.head else 0
            # Every file up to these has been fetched, or is no longer to be had.
            self.files_until = {kind: shelf.newest for kind, shelf in self.shelves.items()}
            latest = settings_in(folder)[-1:]
            self.settings_digest = sha256(latest[0].read_bytes()).hexdigest() if latest else ""
            self.close = stack.pop_all().close

    def add(self, rows: CheckedRows, *, more_will_follow: bool) -> None:
        if rows.events:
            self.journal.add_rows(rows)
        if not more_will_follow or self.journal.seq - self.kept >= MOST_UNSAVED:
            self.save()

    def save(self) -> None:
        if self.kept < self.journal.seq:
            self.journal.commit_rows()
            self.kept = self.journal.seq
            self.note_head(self.journal.current_head())

    def note_head(self, head: Head) -> None:
        """If the table dies before these events arrive, a restore still skips their numbers."""
        if head.seq > self._furthest and head.journal == self.journal.identity:
            self._furthest = head.seq
            self._head_file.write(head, head.seq)

    def add_settings(self, bundle: bytes) -> None:
        earlier = settings_in(self.folder)
        number = int(earlier[-1].stem) + 1 if earlier else 1
        (self.folder / SETTINGS_FOLDER).mkdir(exist_ok=True)
        replace_file(self.folder / SETTINGS_FOLDER / f"{number:06}.zip", bundle)
        self.settings_digest = sha256(bundle).hexdigest()


def raise_alarm(folder: Path, text: str) -> None:
    """It stands, across restarts too, until someone deletes its file."""
    lines = [*alarms_in(folder), text, ALARM_ADVICE]
    folder.mkdir(exist_ok=True)
    replace_file(folder / ALARM_FILE, "\n".join([*dict.fromkeys(lines), ""]).encode())


def alarms_in(folder: Path) -> list[str]:
    with suppress(FileNotFoundError):
        lines = (folder / ALARM_FILE).read_text("utf-8", errors="replace").splitlines()
        return [line for line in lines if line and line != ALARM_ADVICE]
    return []
