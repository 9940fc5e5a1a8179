"""What the commands that read a journal share."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from functools import wraps
from pathlib import Path
from typing import NamedTuple

import click

from tablectl.cli.options import configured
from tablectl.config.table.file import Config
from tablectl.journal.evidence.pictures import Pictures
from tablectl.journal.store import JOURNAL_FILE, Journal
from tablectl.records.history.search import NotInJournalError
from tablectl.records.history.span import chosen
from tablectl.records.output.notices import table_name

Command = Callable[..., None]
LOCAL_TIME = click.DateTime(["%Y-%m-%d", "%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M"])
FILE_TO_WRITE = click.Path(dir_okay=False, path_type=Path)
# A command that finishes sooner than this shows no progress bar.
PROGRESS_AFTER_S = 2


class Records(NamedTuple):
    """One table's records, open for reading."""

    config: Config
    journal: Journal
    pictures: Pictures

    def table_name(self, seq: int) -> str | None:
        """The config's default name is only a guess, and a record must not guess."""
        is_configured = "table" in self.config.model_fields_set
        return table_name(self.journal, seq) or (self.config.table if is_configured else None)


def reads_journal(*flags: str) -> Callable[[Command], Command]:
    """Hands the command its `Records`. --data may also name a backup."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(config: Config, **given: object) -> None:
            with opened_journal(config.data_folder) as journal:
                command(Records(config, journal, Pictures(config.data_folder)), **given)

        return configured("data", *flags)(run)

    return decorate


@contextmanager
def opened_journal(data: Path) -> Iterator[Journal]:
    try:
        path = data if data.is_file() else data / JOURNAL_FILE
        # This finds a missing file without opening it, since closing it would drop SQLite's locks.
        path.stat()
        with closing(Journal(path, read_only=True)) as journal:
            yield journal
    except (FileNotFoundError, PermissionError) as error:
        raise click.ClickException(f"cannot read {error.filename}: {error.strerror}") from None
    except NotInJournalError as error:
        raise click.ClickException(str(error)) from None


def span_choices(command: Command) -> Command:
    """Adds --session, --since and --until."""
    since_help = "From this local time, as 2026-12-24 or '2026-12-24 20:00'."
    click.option("--until", type=LOCAL_TIME, metavar="TIME", help="Up to this one.")(command)
    click.option("--since", type=LOCAL_TIME, metavar="TIME", help=since_help)(command)
    return click.option("--session", type=int, metavar="N", help="Only this session.")(command)


def span_options(command: Command) -> Command:
    """Hands the command a `span`, which is None if none was asked for."""

    @span_choices
    @wraps(command)
    def run(
        records: Records,
        session: int | None,
        since: datetime | None,
        until: datetime | None,
        **given: object,
    ) -> None:
        span = None
        if session is not None or since or until:
            span = chosen(records.journal, session, since, until)
        command(records, span, **given)

    return run
