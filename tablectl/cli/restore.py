"""`tablectl journal restore`."""

import os
import tempfile
from bisect import bisect_left
from contextlib import closing, suppress
from pathlib import Path

import click

from tablectl.archive.folders import settings_in
from tablectl.archive.rebuilding import copy_evidence_back, last_number_used, other_copies
from tablectl.archive.settings import CONFIG_FILE, put_back, secrets_to_enter
from tablectl.archive.watch import EXPECTS_ARCHIVE
from tablectl.cli.options import config_and_flags
from tablectl.cli.output import writing
from tablectl.cli.records import opened_journal
from tablectl.config.table.file import Config, load_config, overridden
from tablectl.controller.recorded_table import RecordedTable, wall_clock
from tablectl.controller.restoring import record_restore
from tablectl.journal.data_folder import locked
from tablectl.journal.errors import JournalError
from tablectl.journal.evidence.files import EventFiles
from tablectl.journal.store import JOURNAL_FILE, Journal
from tablectl.table.events import EvidenceKind


@click.command()
@config_and_flags("data")
@click.argument("backup", type=click.Path(exists=True, path_type=Path))
def restore(config_file: str | None, data: str | None, backup: Path) -> None:
    """Put a backup, or an archive's copy, in the journal's place. Stop the table first.

    The old journal is kept. From an archive's DIR/TABLE, the pictures and films come back too, and
    so do the config and its files, unless there is a config already.
    """
    is_copy = backup.is_dir()
    others = other_copies(backup) if is_copy else []
    try:
        with opened_journal(backup) as source:
            source.verify()
            rebuilt = _rebuild_config(backup, config_file, data) if is_copy else None
            config = overridden(load_config(rebuilt or config_file), data=data)
            folder = config.data_folder
            if is_copy and folder.resolve() == backup.resolve():
                raise click.ClickException("that is the data folder itself; name another in --data")
            with locked(folder):
                folders = [folder, backup, *others] if is_copy else [folder]
                _replace_journal(source, backup, folder, max(map(last_number_used, folders)))
                if is_copy:
                    # The crew is to be told if the archive does not follow the new card too.
                    (folder / EXPECTS_ARCHIVE).touch()
                    count = copy_evidence_back(source, backup, folder, config.keeping_times)
                    click.echo(f"Restored {count} pictures and films.")
                _give_to_the_folders_owner(folder)
    except OSError as error:
        raise click.ClickException(f"cannot finish the restore: {error}") from None
    for other in others:
        click.echo(f"The archive has another journal of this table, in {other}. It was not used.")
    if rebuilt:
        _say_what_to_enter(config)


def _rebuild_config(copy: Path, config_file: str | None, data: str | None) -> str | None:
    """Gives the config that it has written. Without --config, that is where `start` will look."""
    bundles = settings_in(copy)
    if not (bundles and (config_file or data)):
        return None
    path = Path(config_file or Path(data or "", CONFIG_FILE))
    if path.exists():
        click.echo(f"{path} is left as it is. The table's last settings are in {bundles[-1]}.")
        return None
    put_back(bundles[-1], path, Path(data) if data else None)
    click.echo(f"Restored {path}, and the files that it names.")
    return str(path)


def _replace_journal(source: Journal, backup: Path, data: Path, last_used: int) -> None:
    # The new journal is made whole before the old one is touched.
    with writing(data / "restored.partial") as partial:
        source.copy_to(partial)
        with closing(Journal(partial)) as journal:
            record_restore(RecordedTable(journal, wall_clock), last_used)
            goes_on_from = journal.seq
    shared = _events_shared(source, data)
    kept_in = _set_aside(data)
    for kind in EvidenceKind:
        EventFiles(data, kind).set_aside_after(shared)
    (data / "restored.partial").rename(data / JOURNAL_FILE)
    click.echo(f"Restored {source.seq} events from {backup}.")
    if last_used > source.seq:
        click.echo(f"Events {source.seq + 1} to {last_used} are not in it.")
    if kept_in:
        click.echo(f"The journal that was there is now in {kept_in}.")
    click.echo(f"Event {goes_on_from} records this. Check the point and the bets before play.")


def _events_shared(source: Journal, data: Path) -> int:
    """The folder's pictures are of the source's throws only as far as the two journals agree."""
    with suppress(JournalError), closing(Journal(data / JOURNAL_FILE, read_only=True)) as old:
        seqs = range(1, min(old.seq, source.seq) + 1)
        agreed = bisect_left(seqs, True, key=lambda seq: old.hash_at(seq) != source.hash_at(seq))
        if agreed < len(seqs):
            return agreed
    return source.seq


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
    folders = [EventFiles(data, kind).folder for kind in EvidenceKind]
    files = [file for folder in folders for file in folder.glob("*.*")]
    for path in data / JOURNAL_FILE, data / "lock", *filter(Path.exists, folders), *files:
        if path.lstat().st_uid != owner.st_uid:
            os.lchown(path, owner.st_uid, owner.st_gid)


def _say_what_to_enter(config: Config) -> None:
    secrets = list(secrets_to_enter(config))
    if secrets:
        click.echo("Secrets are not archived. Enter these again:")
    for secret in secrets:
        click.echo(f"  {secret}")
