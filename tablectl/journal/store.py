"""The journal's SQLite file."""

import fcntl
import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from tablectl.journal.errors import EmptyJournalError, FolderInUseError, JournalError
from tablectl.rules.codec import Json, decode, encode
from tablectl.table.state import Table, apply

FORMAT = 1
APPLICATION_ID = 0x54424C43  # "TBLC"
CHECKPOINT_EVERY = 100
FILE = "journal.sqlite"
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


def _link(*parts: str | None) -> str:
    return sha256("\n".join(str(part or "") for part in parts).encode()).hexdigest()


def _text(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


class Journal:
    """Use from one thread. With no path it is a scratch journal that vanishes when closed."""

    def __init__(self, path: Path | None = None, *, read_only: bool = False) -> None:
        """Read only, it may be in use by a service, and what that adds later is not seen."""
        self._name = str(path or "the scratch journal")
        self.latest = ""  # the text of the last event that was appended here
        address = f"{path.absolute().as_uri()}?mode={'ro' if read_only else 'rwc'}" if path else ""
        with self._reporting():
            self._db = sqlite3.connect(address, timeout=5 if read_only else 0.5, uri=True)
            try:
                self._prepare(read_only)
                self.published, self.seq = self._db.execute(
                    "SELECT (SELECT coalesce(max(seq), 0) FROM published), "
                    "(SELECT coalesce(max(seq), 0) FROM events)"
                ).fetchone()
                self.head = self.hash_at(self.seq)
                if not read_only:  # or events after a cut would never be published
                    self.published = min(self.published, self.seq)
            except BaseException:
                self._db.close()
                raise

    def _prepare(self, read_only: bool) -> None:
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
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = FULL")
        if not tables:
            self._db.executescript(SCHEMA)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, UnicodeError) as error:  # damage may garble even an error
            raise JournalError(f"{self._name}: {error}") from error

    def append(self, event: Json, after: Table, command: str | None) -> None:
        """Returns once the event is on disk. `command` names the station and id that caused it."""
        seq, text = event["seq"], _text(event)
        head = _link(self.head, command, text)
        with self._reporting(), self._db:
            row = (seq, FORMAT, text, command, head)
            self._db.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?)", row)
            if seq % CHECKPOINT_EVERY == 0:
                state = _text(encode(after))
                checkpoint = (seq, state, _link(head, state))
                self._db.execute("INSERT INTO checkpoints VALUES (?, ?, ?)", checkpoint)
            self._db.execute("UPDATE published SET seq = ?", (self.published,))
        self.seq, self.head, self.latest = seq, head, text

    def save_published(self) -> None:
        """`published` also rides along with each append. Losing it only repeats some events."""
        with self._reporting(), self._db:
            self._db.execute("UPDATE published SET seq = ?1 WHERE seq != ?1", (self.published,))

    def caused_by(self, command: str) -> int | None:
        with self._reporting():
            row = self._db.execute(
                "SELECT seq FROM events WHERE command = ?", (command,)
            ).fetchone()
        return row[0] if row else None

    def events(self, after: int, count: int) -> list[Json]:
        """Up to `count` events in order, each checked against the chain."""
        count, events = max(0, min(count, self.seq - after)), []
        query = "SELECT event, command, hash FROM events WHERE seq > ? ORDER BY seq LIMIT ?"
        with self._reporting():
            previous = self.hash_at(after)
            for text, command, link in self._db.execute(query, (after, count)):
                if link != _link(previous, command, text):
                    break
                events.append(json.loads(text))
                previous = link
        if len(events) < count:
            raise JournalError(f"{self._name} is damaged at event {after + len(events) + 1}")
        return events

    def event(self, seq: int) -> Json:
        return self.events(seq - 1, 1)[0]

    def read(self, after: int = 0, until: int | None = None) -> Iterator[Json]:
        """A few at a time, so that memory stays flat and a running service's log can be folded."""
        until = self.seq if until is None else until
        for start in range(after, until, 500):
            yield from self.events(start, min(500, until - start))

    def having(self, text: str) -> list[int]:
        """The events whose JSON holds this text."""
        query = "SELECT seq FROM events WHERE instr(event, ?) AND seq <= ?"
        with self._reporting():
            return [seq for (seq,) in self._db.execute(query, (text, self.seq))]

    def verify(self, progress: Callable[[int], object] = lambda _: None) -> None:
        """Raises unless the file, the whole chain and every checkpoint are sound."""
        for _ in self.read():
            progress(1)
        if self.published > self.seq:
            raise JournalError(
                f"{self._name} ends at event {self.seq}, but once held {self.published}"
            )
        with self._reporting():
            (said,) = self._db.execute("PRAGMA integrity_check(1)").fetchone()
            if said != "ok":
                raise JournalError(f"{self._name} is damaged: {' '.join(said.split())}")
            for seq, state, link in self._db.execute("SELECT * FROM checkpoints"):
                if link != _link(self.hash_at(seq), state):
                    cut = (
                        "is ahead of the events, so some were cut off"
                        if seq > self.seq and not self.hash_at(seq)
                        else "is damaged"
                    )
                    raise JournalError(f"{self._name}: checkpoint {seq} {cut}")

    def copy_to(self, path: Path) -> None:
        """As it stands at one moment, in a single file."""
        with self._reporting(), closing(sqlite3.connect(path)) as copy:
            self._db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")

    def table_at(self, seq: int) -> Table:
        query = "SELECT seq, state, hash FROM checkpoints WHERE seq <= ? ORDER BY seq DESC"
        with self._reporting(), closing(self._db.execute(query, (seq,))) as checkpoints:
            whole = (s for at, s, link in checkpoints if link == _link(self.hash_at(at), s))
            state = next(whole, None)  # a damaged checkpoint only costs a longer replay
        table = decode(Table, json.loads(state)) if state else Table()
        for event in self.events(table.seq, seq - table.seq):
            table = apply(table, event)
        return table

    def hash_at(self, seq: int) -> str:
        with self._reporting():
            row = self._db.execute("SELECT hash FROM events WHERE seq = ?", (seq,)).fetchone()
        return row[0] if row else ""

    def lacks(self, seq: object, head: object) -> str | None:
        """What is wrong, if the chain does not pass through a head that was once published."""
        if type(seq) is not int or not 0 < seq < 2**53 or self.hash_at(seq) == head:
            return None
        if seq > self.seq:
            return (
                f"the journal ends at event {self.seq}, but {seq} was published: it was cut short "
                "or replaced"
            )
        return f"event {seq} is not the one that was published: the journal was altered or replaced"

    def close(self) -> None:
        self._db.close()


@contextmanager
def open_journal(folder: Path) -> Iterator[Journal]:
    """The journal of a data folder, which only one service may hold. A crash frees the lock."""
    with ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            lock = stack.enter_context((folder / "lock").open("a"))
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise FolderInUseError(
                f"another tablectl is already using the data folder {folder}"
            ) from None
        except OSError as error:
            raise JournalError(f"cannot use the data folder {folder}: {error.strerror}") from None
        _check_before_writing(folder / FILE)
        yield stack.enter_context(closing(Journal(folder / FILE)))


def _check_before_writing(path: Path) -> None:
    """Merely closing a writer's connection would change a damaged file, or drop its log."""
    main, log = (p.stat().st_size if p.exists() else 0 for p in (path, Path(f"{path}-wal")))
    if main:
        with suppress(EmptyJournalError), closing(Journal(path, read_only=True)) as journal:
            journal.table_at(journal.seq)
            journal.events(max(0, journal.seq - 1), 1)
    elif log:
        raise JournalError(f"{path} is missing or empty, but its -wal file is not; both were left")
