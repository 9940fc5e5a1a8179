"""What the commands that read a journal share."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple

import click

from tablectl.cli.options import configured
from tablectl.config.config_file import Config
from tablectl.journal.data_folder import JOURNAL_FILE
from tablectl.journal.pictures import Pictures
from tablectl.journal.store import Journal
from tablectl.records.span import NotInJournalError, Span, chosen

_TIME = click.DateTime(["%Y-%m-%d", "%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M"])
Command = Callable[..., None]
OUT = click.Path(dir_okay=False, path_type=Path)


class Record(NamedTuple):
    config: Config
    journal: Journal
    pictures: Pictures


def reads_journal(*flags: str) -> Callable[[Command], Command]:
    """Hands the command a `Record`. --data may also name a backup."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(config: Config, **given: Any) -> None:
            with _opened(config.data_folder) as journal:
                command(Record(config, journal, Pictures(config.data_folder)), **given)

        return configured("data", *flags)(run)

    return decorate


@contextmanager
def _opened(data: Path) -> Iterator[Journal]:
    try:
        path = data if data.is_file() else data / JOURNAL_FILE
        path.stat()  # opening it here would drop SQLite's locks
        with closing(Journal(path, read_only=True)) as journal:
            yield journal
    except (FileNotFoundError, PermissionError) as error:
        raise click.ClickException(f"cannot read {error.filename}: {error.strerror}") from None
    except NotInJournalError as error:
        raise click.ClickException(str(error)) from None


def spanning(command: Command) -> Command:
    """Hands the command a `span`, which is None if none was asked for."""

    @click.option("--session", type=int, metavar="N", help="Only this session.")
    @click.option(
        "--since",
        type=_TIME,
        metavar="TIME",
        help="From this local time, as 2026-12-24 or '2026-12-24 20:00'.",
    )
    @click.option("--until", type=_TIME, metavar="TIME", help="Up to this one.")
    @wraps(command)
    def run(
        record: Record,
        session: int | None,
        since: datetime | None,
        until: datetime | None,
        **given: Any,
    ) -> None:
        asked = (session, since, until) != (None, None, None)
        command(record, chosen(record.journal, session, since, until) if asked else None, **given)

    return run


def whole(journal: Journal) -> Span:
    return Span(0, journal.seq)
