"""The journal's SQLite file."""

import fcntl
import json
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from hashlib import sha256
from pathlib import Path

from tablectl.rules.codec import Json, decode, encode
from tablectl.table.state import Table, apply

FORMAT = 1
APPLICATION_ID = 0x54424C43  # "TBLC"
CHECKPOINT_EVERY = 100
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


class JournalError(Exception):
    pass


def _link(*parts: str | None) -> str:
    return sha256("\n".join(part or "" for part in parts).encode()).hexdigest()


def _text(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


class FolderInUseError(JournalError):
    """Another process holds the lock."""


class Journal:
    """Use from one thread. With no path it is a scratch journal that vanishes when closed."""

    def __init__(self, path: Path | None = None) -> None:
        self._name = str(path or "the scratch journal")
        with self._reporting():
            self._db = sqlite3.connect(path or "", timeout=0.5)
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise
            (self.published,) = self._db.execute("SELECT seq FROM published").fetchone()
            (self.seq,) = self._db.execute("SELECT coalesce(max(seq), 0) FROM events").fetchone()
            self._head = self._hash_at(self.seq)

    def _prepare(self) -> None:
        owner, version, tables = self._db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if tables and owner != APPLICATION_ID:
            raise JournalError(f"{self._name} is not a tablectl journal; it was left as it is")
        if version > FORMAT:
            raise JournalError(f"{self._name} is in format {version}; upgrade tablectl to open it")
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = FULL")
        if not tables:
            self._db.executescript(SCHEMA)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise JournalError(f"{self._name}: {error}") from error

    def append(self, event: Json, after: Table, command: str | None) -> None:
        """Returns once the event is on disk. `command` names the station and id that caused it."""
        seq, text = event["seq"], _text(event)
        head = _link(self._head, command, text)
        with self._reporting(), self._db:
            row = (seq, FORMAT, text, command, head)
            self._db.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?)", row)
            if seq % CHECKPOINT_EVERY == 0:
                state = _text(encode(after))
                checkpoint = (seq, state, _link(head, state))
                self._db.execute("INSERT INTO checkpoints VALUES (?, ?, ?)", checkpoint)
            self._db.execute("UPDATE published SET seq = ?", (self.published,))
        self.seq, self._head = seq, head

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
            previous = self._hash_at(after)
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

    def table_at(self, seq: int) -> Table:
        query = "SELECT seq, state, hash FROM checkpoints WHERE seq <= ? ORDER BY seq DESC"
        with self._reporting(), closing(self._db.execute(query, (seq,))) as checkpoints:
            whole = (s for at, s, link in checkpoints if link == _link(self._hash_at(at), s))
            state = next(whole, None)  # a damaged checkpoint only costs a longer replay
        table = decode(Table, json.loads(state)) if state else Table()
        for event in self.events(table.seq, seq - table.seq):
            table = apply(table, event)
        return table

    def _hash_at(self, seq: int) -> str:
        row = self._db.execute("SELECT hash FROM events WHERE seq = ?", (seq,)).fetchone()
        return row[0] if row else ""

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
        yield stack.enter_context(closing(Journal(folder / "journal.sqlite")))
