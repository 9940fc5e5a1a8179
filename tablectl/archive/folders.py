"""Where things lie in an archive's folder."""

import re
from itertools import count
from pathlib import Path

from tablectl.journal.store import JOURNAL_FILE
from tablectl.mqtt.topics import NAME

ALARM_FILE = "ALARM.txt"
LOCK_FILE = ".lock"
SETTINGS_FOLDER = "settings"
# No table's name has this sign, so a later copy cannot be taken for another table's first.
COPY_NAME = re.compile(rf"(?P<table>{NAME.pattern})(@(?P<number>[0-9]+))?")


def table_of(copy: Path) -> str | None:
    named = COPY_NAME.fullmatch(copy.name)
    return named["table"] if named else None


def all_copies(root: Path) -> list[Path]:
    """A table's first copy has its name. Each journal that forks from those has the next number."""
    found = []
    for folder in root.iterdir():
        named = COPY_NAME.fullmatch(folder.name)
        # A disk's own folders, such as lost+found, may be closed to us, but none has such a name.
        if named and (folder / JOURNAL_FILE).is_file():
            found.append((named["table"], int(named["number"] or 1), folder))
    return [folder for _, _, folder in sorted(found)]


def copies_of(root: Path, table: str) -> list[Path]:
    return [copy for copy in all_copies(root) if table_of(copy) == table]


def next_copy(root: Path, table: str) -> Path:
    folders = (root / (table if number == 1 else f"{table}@{number}") for number in count(1))
    return next(folder for folder in folders if not (folder / JOURNAL_FILE).exists())


def settings_in(copy: Path) -> list[Path]:
    """Each is numbered in turn, and the latest is last."""
    return sorted((copy / SETTINGS_FOLDER).glob("[0-9]*.zip"))
