"""`tablectl journal`."""

import re
import sys
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import click
from tqdm import tqdm

from tablectl.cli.options import BROKER, json_option
from tablectl.cli.output import writing
from tablectl.cli.records import (
    FILE_TO_WRITE,
    PROGRESS_AFTER_S,
    Records,
    reads_journal,
    span_options,
)
from tablectl.cli.restore import restore
from tablectl.config.table.broker import broker_of
from tablectl.config.table.file import Config
from tablectl.journal.store import Journal
from tablectl.language.catalogue import say
from tablectl.mqtt.listener import Listener
from tablectl.mqtt.topics import Topics
from tablectl.records import listing
from tablectl.records.export import event_rows, ledger_rows, money_rows
from tablectl.records.history.span import Span, latest_events, whole
from tablectl.records.output.notices import notices
from tablectl.records.output.spreadsheet import write_csv

LISTED_BY_DEFAULT = 100
WAIT_FOR_BROKER_S = 4
TYPED_HEAD = re.compile(r"([1-9][0-9]{0,14}):([0-9a-f]{64})")
# No journal is this long, and SQLite would refuse a number that was much larger.
MOST_EVENTS = 2**53


class KnownHead(NamedTuple):
    """A journal's last event at some moment, and the chain's hash there."""

    seq: int
    hash: str


@click.group()
def journal() -> None:
    """List, verify, back up or export a journal. The table may be running."""


journal.add_command(restore)


@journal.command("list")
@reads_journal()
@span_options
@click.option("--rolls", is_flag=True, help="Only rolls and no-rolls, and what mends them.")
@json_option
def list_events(records: Records, span: Span | None, rolls: bool, as_json: bool) -> None:
    """List events: the latest 100, unless you say which."""
    span = span or latest_events(records.journal, LISTED_BY_DEFAULT, records.journal.seq)
    lines = listing.json_lines if as_json else listing.event_lines
    for line in lines(records.journal, span, only_rolls=rolls):
        click.echo(line)


@journal.command()
@reads_journal()
def sessions(records: Records) -> None:
    """List the sessions, by the numbers that --session takes."""
    lines = list(listing.session_lines(records.journal))
    click.echo("\n".join(lines) or "No session has been opened.")


@journal.command()
@reads_journal()
def held(records: Records) -> None:
    """List the rolls whose pictures and films are held, each with the event that holds it."""
    lines = list(listing.hold_lines(records.journal))
    click.echo("\n".join(lines) or "No roll is held.")


@journal.command()
@reads_journal(*BROKER)
@click.option(
    "--head", metavar="SEQ:HASH", help="A head noted earlier, which the chain must pass through."
)
@click.option("--published", is_flag=True, help="Take that head from the broker.")
def verify(records: Records, head: str | None, published: bool) -> None:
    """Check the file and its whole chain. Only a head kept elsewhere shows that its end was cut."""
    opened = records.journal
    heads = []
    if published:
        heads.append(_published_head(records.config))
    if head is not None:
        heads.append(_typed_head(head))
    _verify(opened)
    # The index is outside the chain, so it is made again from what has just been checked.
    opened.indexed(afresh=True)
    for known in heads:
        problem = opened.check_head(known.seq, known.hash)
        if problem:
            raise click.ClickException(say(problem))
        click.echo(f"It passes through the head at event {known.seq}.")
    click.echo(f"{opened.seq} events are sound. Head: {opened.seq}:{opened.head}")


def _verify(opened: Journal) -> None:
    with tqdm(
        total=opened.seq, unit=" events", delay=PROGRESS_AFTER_S, leave=False, disable=None
    ) as progress:
        opened.verify(progress.update)


def _typed_head(text: str) -> KnownHead:
    parts = TYPED_HEAD.fullmatch(text.strip().lower())
    if not parts:
        raise click.BadParameter("must be a seq, a colon and 64 hex digits", param_hint="--head")
    return KnownHead(int(parts[1]), parts[2])


def _published_head(config: Config) -> KnownHead:
    with Listener(broker_of(config), Topics(config.table), "head") as listener:
        for news in listener.during(WAIT_FOR_BROKER_S):
            seq = news.value.get("seq")
            if type(seq) is int and 0 < seq < MOST_EVENTS:
                return KnownHead(seq, str(news.value.get("hash")))
        if not listener.link.connection:
            raise click.ClickException(listener.link.trouble)
        raise click.ClickException(f"the broker has no head for table {config.table}")


@journal.command()
@reads_journal()
@click.argument("file", type=FILE_TO_WRITE)
def backup(records: Records, file: Path) -> None:
    """Copy the journal to one new file, and verify the copy. Pictures and films are left out."""
    if file.exists():
        raise click.ClickException(f"{file} is there already; name a new file")
    with writing(file) as path:
        path.touch(0o600)
        records.journal.copy_to(path)
        with closing(Journal(path, read_only=True)) as copy:
            _verify(copy)
    click.echo(f"{file}: {copy.seq} events, verified. Head: {copy.seq}:{copy.head}")


@journal.command()
@reads_journal()
@span_options
@click.option("--money", is_flag=True, help="A row for each sum won or lost, not for each event.")
@click.option("--ledger", is_flag=True, help="A row for each payment, with its payer and payee.")
@click.option("--out", type=FILE_TO_WRITE, help="The file to write.  [default: standard output]")
def export(
    records: Records, span: Span | None, money: bool, ledger: bool, out: Path | None
) -> None:
    """Write CSV that is safe to open in a spreadsheet."""
    if money and ledger:
        raise click.UsageError("give --money or --ledger, but not both")
    span = span or whole(records.journal)
    # The first row must be the headings, so these go beside the file.
    for notice in notices(records.journal, span):
        click.echo(say(notice), err=True)
    rows_of = money_rows if money else event_rows
    if ledger:
        rows_of = ledger_rows
    rows = rows_of(records.journal, span)
    if out is None:
        write_csv(rows, sys.stdout)
        return
    # Without the byte order mark, Excel would not read the file as UTF-8.
    with writing(out) as path, path.open("w", encoding="utf-8-sig", newline="") as file:
        write_csv(rows, file)
