"""`tablectl journal restore`."""

import shutil
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import click

from tablectl.cli.options import configured
from tablectl.cli.output import writing
from tablectl.config.table.file import Config
from tablectl.controller.recorded_table import RecordedTable, wall_clock
from tablectl.controller.restoring import record_restore
from tablectl.journal.data_folder import JOURNAL_FILE, locked
from tablectl.journal.errors import JournalError
from tablectl.journal.films import Films
from tablectl.journal.head_file import HeadFile
from tablectl.journal.pictures import Pictures
from tablectl.journal.store import Journal


@click.command()
@configured("data")
@click.argument("backup", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(config: Config, backup: Path) -> None:
    """Put a backup in the journal's place, and keep the old one. Stop the table first."""
    data = config.data_folder
    with locked(data), closing(Journal(backup, read_only=True)) as source:
        source.verify()
        last_used = _last_number_used(data)
        # The new journal is made whole before the old one is touched.
        with writing(data / "restored.partial") as partial:
            source.copy_to(partial)
            with closing(Journal(partial)) as journal:
                record_restore(RecordedTable(journal, wall_clock), last_used)
                goes_on_from = journal.seq
        kept_in = _set_aside(data)
        Pictures(data).set_aside_after(source.seq)
        Films(data).set_aside_after(source.seq)
        (data / "restored.partial").rename(data / JOURNAL_FILE)
        _give_to_the_folders_owner(data)
    click.echo(f"Restored {source.seq} events from {backup}.")
    if last_used > source.seq:
        click.echo(f"Events {source.seq + 1} to {last_used} are not in it.")
    if kept_in:
        click.echo(f"The journal that was there is now in {kept_in}.")
    click.echo(f"Event {goes_on_from} records this. Check the point and the bets before play.")


def _last_number_used(data: Path) -> int:
    """The journal that is being replaced may well be damaged, so the head file is asked too."""
    head = HeadFile(data).head
    last_used = head.seq if head else 0
    with suppress(JournalError), closing(Journal(data / JOURNAL_FILE, read_only=True)) as old:
        last_used = max(last_used, old.seq)
    return last_used


def _set_aside(data: Path) -> Path | None:
    """A log that was left beside the new journal would be played into it."""
    old_files = list(data.glob(f"{JOURNAL_FILE}*"))
    if not old_files:
        return None
    folder = Path(tempfile.mkdtemp(prefix="replaced-", dir=data))
    for file in old_files:
        file.rename(folder / file.name)
    return folder


def _give_to_the_folders_owner(data: Path) -> None:
    """This is usually run with sudo, and the service must still be able to write."""
    owner = data.stat()
    for name in JOURNAL_FILE, "lock":
        if (data / name).stat().st_uid != owner.st_uid:
            shutil.chown(data / name, owner.st_uid, owner.st_gid)
