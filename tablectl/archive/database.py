"""Fills PostgreSQL from an archive's copies, on a thread of its own, so that it holds nothing up.

The database itself says how far it has got, and each stretch goes in as one transaction. So every
row arrives once, whichever side is restarted.
"""

import logging
import threading
from bisect import bisect_left
from contextlib import closing
from importlib.resources import files
from pathlib import Path

import psycopg
from psycopg import sql
from psycopg.conninfo import conninfo_to_dict

from tablectl.archive.database_rows import Row, rows_for
from tablectl.archive.folders import all_copies, table_of
from tablectl.config.settings import SettingsError
from tablectl.journal.errors import JournalError
from tablectl.journal.store import JOURNAL_FILE, Journal
from tablectl.records.history.span import Span

EVENTS_AT_A_TIME = 500
POLL_S = 1
CLOSING_S = 3
# Without these, a server that has vanished would be waited for for hours. A URL may override them.
PATIENCE = {"connect_timeout": "5", "keepalives_idle": "30", "tcp_user_timeout": "30000"}

log = logging.getLogger(__name__)


class DatabaseFiller:
    def __init__(self, url: str, root: Path) -> None:
        try:
            self._parameters = PATIENCE | conninfo_to_dict(url)
        except psycopg.Error:
            # The library's own words would quote the URL, which may hold a password.
            raise SettingsError(
                "--postgres: must be a URL such as postgresql://NAME@HOST/DATABASE"
            ) from None
        self._root = root
        # Any thread may read these two.
        self.trouble = "it has not been reached yet"
        self.events_behind = 0
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._work, name="postgres", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        self._thread.join(CLOSING_S)

    def _work(self) -> None:
        while not self._stopping.is_set():
            try:
                address = psycopg.conninfo.make_conninfo("", **self._parameters)
                with psycopg.connect(address, autocommit=True) as database:
                    self._keep_filling(database)
            except (psycopg.Error, OSError) as error:
                self._set_trouble(" ".join(str(error).split()))
                self._stopping.wait(POLL_S)

    def _keep_filling(self, database: psycopg.Connection) -> None:
        database.execute((files("tablectl.archive") / "schema.sql").read_bytes())
        # This is the hash at which the database was last known to have each copy, and its event.
        filled: dict[Path, tuple[int, str]] = {}
        while not self._stopping.is_set():
            behind = 0
            trouble = ""
            for copy in all_copies(self._root):
                try:
                    behind += self._fill_next(database, copy, filled)
                except JournalError as error:
                    trouble = str(error)
            # This finds out that the server has gone, even while no table is playing.
            database.execute("SELECT 1")
            self._set_trouble(trouble)
            self.events_behind = behind
            self._stopping.wait(0 if behind else POLL_S)

    def _fill_next(
        self, database: psycopg.Connection, copy: Path, filled: dict[Path, tuple[int, str]]
    ) -> int:
        """Adds one stretch, so that no table waits for another. Gives the events that are left."""
        table = table_of(copy) or ""
        with closing(Journal(copy / JOURNAL_FILE, read_only=True)) as journal:
            after, chain_hash = filled.get(copy, (0, "unknown"))
            if journal.hash_at(after) != chain_hash:
                after = _events_present(database, table, journal)
            until = min(journal.seq, after + EVENTS_AT_A_TIME)
            if until > after:
                rows = rows_for(journal, Span(after, until), table, copy.name)
                with database.transaction():
                    _insert(database, "events", rows.events)
                    _insert(database, "calls", rows.calls)
                    _insert(database, "payments", rows.payments)
            filled[copy] = (until, journal.hash_at(until))
            return journal.seq - until

    def _set_trouble(self, trouble: str) -> None:
        if trouble != self.trouble:
            log.log(
                logging.WARNING if trouble else logging.INFO, "PostgreSQL: %s", trouble or "ready"
            )
        self.trouble = trouble


def _events_present(database: psycopg.Connection, table: str, journal: Journal) -> int:
    """Events go in in order, so a search by halves finds the first that is missing."""

    def is_missing(seq: int) -> bool:
        query = "SELECT 1 FROM tablectl.events WHERE table_name = %s AND hash = %s"
        return database.execute(query, (table, journal.hash_at(seq))).fetchone() is None

    return bisect_left(range(1, journal.seq + 1), True, key=is_missing)


def _insert(database: psycopg.Connection, name: str, rows: list[Row]) -> None:
    """A second archive may be filling the same database, and may have got there first."""
    if rows:
        blanks = sql.SQL(", ").join(sql.Placeholder() * len(rows[0]))
        statement = sql.SQL("INSERT INTO {} VALUES ({}) ON CONFLICT DO NOTHING")
        with database.cursor() as cursor:
            cursor.executemany(statement.format(sql.Identifier("tablectl", name), blanks), rows)
