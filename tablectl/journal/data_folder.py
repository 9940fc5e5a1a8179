"""Opens the journal in a data folder, for the one process that may write to it."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TextIO

from tablectl.journal.errors import EmptyJournalError, FolderInUseError, JournalError
from tablectl.journal.head_file import HeadFile
from tablectl.journal.store import JOURNAL_FILE, PAGE_BYTES, Journal


@contextmanager
def open_journal(folder: Path, page_bytes: int = PAGE_BYTES) -> Iterator[Journal]:
    with locked(folder):
        _check_before_writing(folder / JOURNAL_FILE)
        journal = Journal(folder / JOURNAL_FILE, head_file=HeadFile(folder), page_bytes=page_bytes)
        with closing(journal):
            yield journal


@contextmanager
def locked(folder: Path, lock_file: str = "lock") -> Iterator[None]:
    """Keeps every other writer out of the folder. A crash frees the lock."""
    with ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            lock = stack.enter_context((folder / lock_file).open("a"))
            _take(lock)
        except BlockingIOError:
            problem = f"another tablectl is already using the data folder {folder}"
            raise FolderInUseError(problem) from None
        except OSError as error:
            raise JournalError(f"cannot use the data folder {folder}: {error.strerror}") from None
        yield


def _take(lock: TextIO) -> None:
    """Raises `BlockingIOError` if someone else has it. Each system has only its own module."""
    if sys.platform == "win32":
        import msvcrt

        try:
            msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
        except PermissionError:
            raise BlockingIOError from None
    else:
        import fcntl

        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _check_before_writing(path: Path) -> None:
    """Merely to close a writer's connection would change a damaged file, or drop its log."""
    if _has_content(path):
        with suppress(EmptyJournalError), closing(Journal(path, read_only=True)) as journal:
            journal.table_at(journal.seq)
            journal.events(max(0, journal.seq - 1), 1)
    elif _has_content(Path(f"{path}-wal")):
        raise JournalError(f"{path} is missing or empty, but its -wal file is not; both were left")


def _has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0
