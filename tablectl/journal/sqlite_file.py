"""Opens and copies a journal's SQLite file, on disks that are read-only or full too."""

import errno
import os
import sqlite3
from contextlib import closing
from pathlib import Path

READER_WAITS_S = 5
WRITER_WAITS_S = 0.5
# SQLite gives one of these when it cannot make its files beside the journal.
CANNOT_WRITE_BESIDE = (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY)


def open_to_write(path: Path | None) -> sqlite3.Connection:
    """With no path, it is a scratch file that vanishes when closed."""
    return sqlite3.connect(
        path.absolute().as_uri() if path else "", timeout=WRITER_WAITS_S, uri=True
    )


def open_to_read(path: Path) -> sqlite3.Connection:
    connection = _connect(path, "mode=ro")
    try:
        connection.execute("SELECT count(*) FROM sqlite_master")
    except sqlite3.Error as error:
        connection.close()
        if error.sqlite_errorcode & 0xFF not in CANNOT_WRITE_BESIDE or _is_writable(path.parent):
            raise
        return _open_without_locks(path)
    return connection


def _open_without_locks(path: Path) -> sqlite3.Connection:
    """A dying card becomes read-only. No service has it open, or its lock file would be there."""
    if not Path(f"{path}-wal").exists():
        return _connect(path, "immutable=1")
    # The last rolls are in the log, which `immutable` would ignore. This indexes it in memory.
    connection = _connect(path, f"mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none")
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    return connection


def _connect(path: Path, options: str) -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?{options}"
    return sqlite3.connect(address, timeout=READER_WAITS_S, uri=True)


def _is_writable(folder: Path) -> bool:
    return os.access(folder, os.W_OK)


def copy_database(source: sqlite3.Connection, path: Path, page_bytes: int, then: str) -> None:
    """Raises OSError if it is the copy that cannot be written, so that the source is not blamed."""
    try:
        source.execute(f"PRAGMA page_size = {page_bytes}")
        source.execute("VACUUM INTO ?", (f"{path.absolute().as_uri()}?mode=rwc",))
        with closing(sqlite3.connect(path)) as copy:
            copy.execute(then)
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_FULL:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)) from None
        if error.sqlite_errorcode in (sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_FSYNC):
            raise OSError(errno.EIO, "the disk failed, or takes no file so large") from None
        raise
