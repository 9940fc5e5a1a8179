"""The journal's SQLite file: append-only, hash-chained, and with a checkpoint now and then."""

import json
import logging
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from tablectl.journal.errors import EmptyJournalError, JournalError
from tablectl.journal.head_file import Head, HeadFile
from tablectl.journal.index import JournalIndex
from tablectl.journal.rows import INSERT_CHECKPOINT, INSERT_EVENT, SELECT_LINES, CheckedRows
from tablectl.journal.sqlite_file import copy_database, open_to_read, open_to_write
from tablectl.language.message import Message
from tablectl.table.apply import apply
from tablectl.table.events import Event
from tablectl.table.state import Table
from tablectl.wire.codec import ShapeError, to_text
from tablectl.wire.events import decode_checkpoint, decode_event

JOURNAL_FILE = "journal.sqlite"
INDEX_FILE = "index.json"
FORMAT = 1
APPLICATION_ID = int.from_bytes(b"TBLC")
CHECKPOINT_EVERY = 100
# Each commit rewrites several whole pages, so small ones halve the wear on an SD card.
PAGE_BYTES = 1024
LOG_BYTES = 4_096_000
CACHE_KB_FOR_ROWS = 20_000
# A long journal is read this many events at a time. That keeps memory flat, and lets a running
# service fold its write-ahead log back into the file in between.
EVENTS_AT_A_TIME = 500
SCHEMA = f"""
BEGIN;
CREATE TABLE events (
    seq INTEGER PRIMARY KEY, format INTEGER NOT NULL, event TEXT NOT NULL,
    command TEXT UNIQUE, hash TEXT NOT NULL
);
CREATE TABLE checkpoints (seq INTEGER PRIMARY KEY, state TEXT NOT NULL, hash TEXT NOT NULL);
CREATE TABLE published (seq INTEGER NOT NULL);
INSERT INTO published VALUES (0);
CREATE TRIGGER never_changed BEFORE UPDATE ON events
    BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;
CREATE TRIGGER never_deleted BEFORE DELETE ON events
    BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""
log = logging.getLogger(__name__)


def _chain_hash(*parts: str | None) -> str:
    return sha256("\n".join(str(part or "") for part in parts).encode()).hexdigest()


class Journal:
    """Use it from one thread. With no path, it is a scratch journal that vanishes when closed."""

    def __init__(
        self,
        path: Path | None = None,
        *,
        read_only: bool = False,
        head_file: HeadFile | None = None,
        page_bytes: int = PAGE_BYTES,
    ) -> None:
        """A reader may open it while a service writes, and does not see what is added later."""
        self._name = str(path or "the scratch journal")
        # The publisher sends the newest event from here, which spares it a read.
        self.latest_text = ""
        self._unusable_checkpoints = set[int]()
        self._index: JournalIndex | None = None
        # A backup stands alone, so nothing is left beside it.
        self._index_file = (
            path.with_name(INDEX_FILE) if path and path.name == JOURNAL_FILE else None
        )
        with self._reporting_errors():
            self._db = open_to_read(path) if path and read_only else open_to_write(path)
            try:
                self._prepare(read_only, page_bytes)
                # One query reads both, so that they are from the same moment.
                published, last = self._db.execute(
                    "SELECT (SELECT coalesce(max(seq), 0) FROM published), "
                    "(SELECT coalesce(max(seq), 0) FROM events)"
                ).fetchone()
                self.head = self.hash_at(last)
                self.identity = self.hash_at(1)
            except BaseException:
                self._db.close()
                raise
        self.seq: int = last
        self._head_file = head_file
        # This is how far the last run in this folder had got, which may be further than this file.
        self.last_known = head_file.head if head_file else None
        if (
            head_file
            and self.last_known
            and self.hash_at(self.last_known.seq) == self.last_known.hash
        ):
            published = max(published, head_file.published)
        # If the journal was cut short, a writer must still publish the events that it adds next.
        self.published: int = published if read_only else min(published, last)

    def _prepare(self, read_only: bool, page_bytes: int) -> None:
        owner, version, tables = self._db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if tables and owner != APPLICATION_ID:
            raise JournalError(f"{self._name} is not a tablectl journal; it was left as it is")
        if version > FORMAT:
            raise JournalError(f"{self._name} is in format {version}; upgrade tablectl to open it")
        if read_only:
            if not tables:
                raise EmptyJournalError(f"{self._name} holds no journal")
            return
        # This has no effect on a journal that exists already.
        self._db.execute(f"PRAGMA page_size = {page_bytes}")
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute(f"PRAGMA wal_autocheckpoint = {LOG_BYTES // page_bytes}")
        self._db.execute("PRAGMA synchronous = FULL")
        # On macOS, an ordinary sync stops at the drive's own cache.
        self._db.execute("PRAGMA fullfsync = ON")
        if not tables:
            self._db.executescript(SCHEMA)

    @contextmanager
    def _reporting_errors(self) -> Iterator[None]:
        try:
            yield
        # Damage to the file may garble even the text of SQLite's own error.
        except (sqlite3.Error, UnicodeError) as error:
            raise JournalError(f"{self._name}: {error}") from error

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        try:
            with self._db:
                yield
        except sqlite3.Error as error:
            if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_IOERR:
                self._erase_failed_commit()
            raise

    def _erase_failed_commit(self) -> None:
        """If only its sync failed, a commit lies whole in the log, and a restart would find it.

        The next write takes its place there, even if that write's own sync fails. If it was the
        first in the log, SQLite syncs before it writes, but an empty log can simply be cut off.
        """
        for statement in f"PRAGMA user_version = {FORMAT}", "PRAGMA wal_checkpoint(TRUNCATE)":
            with suppress(sqlite3.Error):
                self._db.execute(statement)
                return

    def append(self, event: Event, after: Table, command: str | None) -> None:
        """Returns once the event is on disk. `command` names the station and id that caused it."""
        self.append_all([(event, after)], command)

    def append_all(self, events: Sequence[tuple[Event, Table]], command: str | None = None) -> None:
        """Writes all of the events or none. Each comes with the table as it leaves it.

        A command has one reply, so it is noted only against the last of its events.
        """
        head = self.head
        identity = self.identity
        with self._reporting_errors(), self._all_or_nothing():
            for event, after in events:
                text = to_text(event)
                cause = command if event is events[-1][0] else None
                head = _chain_hash(head, cause, text)
                identity = identity or head
                row = (event.seq, FORMAT, text, cause, head)
                self._db.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?)", row)
                if event.seq % CHECKPOINT_EVERY == 0:
                    state = to_text(after)
                    checkpoint = (event.seq, state, _chain_hash(head, state))
                    self._db.execute("INSERT INTO checkpoints VALUES (?, ?, ?)", checkpoint)
                    self._db.execute("UPDATE published SET seq = ?", (self.published,))
        self.seq = event.seq
        self.head = head
        self.identity = identity
        self.latest_text = text

    def see_new_events(self) -> None:
        """This is for a reader, which otherwise sees the journal as it was when it was opened."""
        query = "SELECT seq, hash FROM events ORDER BY seq DESC LIMIT 1"
        with self._reporting_errors():
            self.seq, self.head = self._db.execute(query).fetchone() or (0, "")
        self.identity = self.identity or self.hash_at(1)

    def rows_after(self, seq: int, least_bytes: int) -> bytes:
        """The lines of the events that follow, until there are this many bytes or no more lines."""
        lines = []
        size = 0
        with self._reporting_errors(), closing(self._db.execute(SELECT_LINES, (seq,))) as rows:
            for (line,) in rows:
                lines.append(line)
                size += len(line)
                if size >= least_bytes:
                    break
        return b"".join(lines)

    def add_rows(self, rows: CheckedRows) -> None:
        """This is for an archive's copy. The rows are on disk only after `commit_rows`."""
        with self._reporting_errors():
            self._db.execute(f"PRAGMA cache_size = -{CACHE_KB_FOR_ROWS}")
            self._db.executemany(INSERT_EVENT, rows.events)
            self._db.executemany(INSERT_CHECKPOINT, rows.checkpoints)
        self.see_new_events()

    def commit_rows(self) -> None:
        # A failure may have rolled some rows back, so only the file itself can say where it ends.
        self.see_new_events()
        with self._reporting_errors(), self._all_or_nothing():
            # Their own table has published them, so one that is started on this copy must not.
            self._db.execute("UPDATE published SET seq = ?", (self.seq,))
        self.published = self.seq
        with self._reporting_errors():
            self._db.execute("PRAGMA shrink_memory")

    def current_head(self) -> Head:
        return Head(self.seq, self.head, self.identity)

    def note_progress(self) -> None:
        """Brings the head file up to date. It costs no sync, so it may be called at every turn."""
        if self._head_file:
            self._head_file.write(self.current_head(), self.published)

    def save_published(self) -> None:
        """This is for a stop. Otherwise the journal itself has it only at each checkpoint."""
        self.note_progress()
        with self._reporting_errors(), self._db:
            self._db.execute("UPDATE published SET seq = ?1 WHERE seq != ?1", (self.published,))

    def caused_by(self, command: str) -> int | None:
        query = "SELECT seq FROM events WHERE command = ?"
        with self._reporting_errors():
            row = self._db.execute(query, (command,)).fetchone()
        return row[0] if row else None

    def texts(self, after: int, count: int) -> list[str]:
        """Up to `count` events in order, as they were written, each checked against the chain."""
        count = max(0, min(count, self.seq - after))
        query = "SELECT event, command, hash FROM events WHERE seq > ? ORDER BY seq LIMIT ?"
        texts = []
        with self._reporting_errors():
            previous = self.hash_at(after)
            for text, command, recorded_hash in self._db.execute(query, (after, count)):
                if recorded_hash != _chain_hash(previous, command, text):
                    break
                texts.append(text)
                previous = recorded_hash
        if len(texts) < count:
            raise JournalError(f"{self._name} is damaged at event {after + len(texts) + 1}")
        return texts

    def events(self, after: int, count: int) -> list[Event]:
        events = []
        for seq, text in enumerate(self.texts(after, count), after + 1):
            try:
                events.append(decode_event(json.loads(text)))
            except ShapeError:
                problem = f"event {seq} is of a kind that only a later tablectl can read"
                raise JournalError(f"{self._name}: {problem}") from None
        return events

    def event(self, seq: int) -> Event:
        return self.events(seq - 1, 1)[0]

    def read(self, after: int = 0, until: int | None = None) -> Iterator[Event]:
        until = self.seq if until is None else until
        for start in range(after, until, EVENTS_AT_A_TIME):
            yield from self.events(start, min(EVENTS_AT_A_TIME, until - start))

    def indexed(self, *, afresh: bool = False, most: int = 2**53) -> JournalIndex:
        """The index, which is first brought up to date, by at most this many events."""
        if afresh:
            self._index = JournalIndex()
        index = self._index = self._index or self._saved_index()
        end = min(self.seq, index.seq + most)
        query = "SELECT event, hash FROM events WHERE seq > ? AND seq <= ? ORDER BY seq"
        for start in range(index.seq, end, EVENTS_AT_A_TIME):
            until = min(end, start + EVENTS_AT_A_TIME)
            with self._reporting_errors():
                rows = self._db.execute(query, (start, until)).fetchall()
            if len(rows) < until - start:
                raise JournalError(f"{self._name} lacks an event between {start} and {until}")
            for text, chain_hash in rows:
                index.add(str(text), chain_hash)
        if self._index_file and index.seq == self.seq:
            index.save(self._index_file)
        return index

    def _saved_index(self) -> JournalIndex:
        saved = JournalIndex.saved_in(self._index_file) if self._index_file else None
        if saved and saved.seq <= self.seq and self.hash_at(saved.seq) == saved.hash:
            return saved
        return JournalIndex()

    def verify(self, progress: Callable[[int], object] = lambda _: None) -> None:
        """Raises `JournalError` unless the file, the whole chain and every checkpoint are sound."""
        for start in range(0, self.seq, EVENTS_AT_A_TIME):
            progress(len(self.texts(start, EVENTS_AT_A_TIME)))
        if self.published > self.seq:
            raise JournalError(
                f"{self._name} ends at event {self.seq}, but once held {self.published}"
            )
        with self._reporting_errors():
            (said,) = self._db.execute("PRAGMA integrity_check(1)").fetchone()
            if said != "ok":
                raise JournalError(f"{self._name} is damaged: {' '.join(said.split())}")
            for seq, state, recorded_hash in self._db.execute("SELECT * FROM checkpoints"):
                if recorded_hash == _chain_hash(self.hash_at(seq), state):
                    continue
                problem = "is damaged"
                if seq > self.seq and not self.hash_at(seq):
                    problem = "is ahead of the events, so some were cut off"
                raise JournalError(f"{self._name}: checkpoint {seq} {problem}")

    def copy_to(self, path: Path) -> None:
        """Writes the journal as it is at one moment, in one file. Raises OSError if it can't."""
        # A service that finds this table knows that it has been started on a backup.
        mark = "CREATE TABLE IF NOT EXISTS backup (unused)"
        with self._reporting_errors():
            copy_database(self._db, path, PAGE_BYTES, mark)

    def is_a_backup(self) -> bool:
        query = "SELECT 1 FROM sqlite_master WHERE name = 'backup'"
        with self._reporting_errors():
            return self._db.execute(query).fetchone() is not None

    def forget_being_a_backup(self) -> None:
        with self._reporting_errors():
            self._db.execute("DROP TABLE IF EXISTS backup")

    def table_at(self, seq: int) -> Table:
        table = self._checkpoint_up_to(seq)
        for event in self.read(table.seq, seq):
            table = apply(table, event)
        return table

    def _checkpoint_up_to(self, seq: int) -> Table:
        """A checkpoint that cannot be used is passed over, which only costs a longer replay."""
        query = "SELECT seq, state, hash FROM checkpoints WHERE seq <= ? ORDER BY seq DESC"
        with self._reporting_errors(), closing(self._db.execute(query, (seq,))) as checkpoints:
            for saved_at, state, recorded_hash in checkpoints:
                try:
                    if recorded_hash != _chain_hash(self.hash_at(saved_at), state):
                        raise ShapeError("it fails its hash")
                    return decode_checkpoint(json.loads(state))
                except ShapeError as error:
                    self._note_unusable(saved_at, error)
        return Table()

    def _note_unusable(self, checkpoint: int, error: ShapeError) -> None:
        if checkpoint not in self._unusable_checkpoints:
            self._unusable_checkpoints.add(checkpoint)
            log.warning("%s: checkpoint %d is passed over: %s", self._name, checkpoint, error)

    def hash_at(self, seq: int) -> str:
        with self._reporting_errors():
            row = self._db.execute("SELECT hash FROM events WHERE seq = ?", (seq,)).fetchone()
        return row[0] if row else ""

    def check_head(self, seq: int, head: str) -> Message | None:
        """Says what is wrong if the chain does not pass through a head that was once published."""
        if self.hash_at(seq) == head:
            return None
        if seq > self.seq:
            return Message("status.journal_cut_short", ends=self.seq, published=seq)
        return Message("status.journal_altered", seq=seq)

    def close(self) -> None:
        self._db.close()
