"""`tablectl journal`."""

import json
import re
import sys
from contextlib import closing
from pathlib import Path

import click
from tqdm import tqdm

from tablectl.cli.options import BROKER, json_option
from tablectl.cli.output import writing
from tablectl.cli.records import OUT, Record, reads_journal, spanning, whole
from tablectl.config.broker import broker_of
from tablectl.config.config_file import Config
from tablectl.journal.rolls import LISTED
from tablectl.journal.store import Journal
from tablectl.mqtt.listener import Listener
from tablectl.mqtt.topics import Topics
from tablectl.records import export as rows
from tablectl.records import span as spans
from tablectl.records.span import Span
from tablectl.records.words import local_time, tell

LATEST = 100
PATIENCE_S = 4


@click.group()
def journal() -> None:
    """List, verify, back up or export a journal. The table may be running."""


@journal.command("list")
@reads_journal()
@spanning
@click.option("--rolls", is_flag=True, help="Only rolls, no-rolls, voids and corrections.")
@json_option
def list_(record: Record, span: Span | None, rolls: bool, as_json: bool) -> None:
    """List events: the latest 100, unless you say which."""
    span = span or Span(max(0, record.journal.seq - LATEST), record.journal.seq)
    for table, event in spans.replay(record.journal, span):
        if not rolls or event["type"] in LISTED:
            line = f"{event['seq']:7}  {local_time(event)}  {tell(event, table.house.currency)}"
            click.echo(json.dumps(event) if as_json else line)


@journal.command()
@reads_journal()
def sessions(record: Record) -> None:
    """List the sessions, by the numbers that --session takes."""
    for number, span in (found := spans.sessions(record.journal)).items():
        opened, last = record.journal.event(number), record.journal.event(span.until)
        closed = local_time(last) if last["type"] == "close_session" else "still open"
        click.echo(f"{number:7}  {local_time(opened)} to {closed:19}  {tell(opened, '')}")
    if not found:
        click.echo("No session has been opened.")


@journal.command()
@reads_journal(*BROKER)
@click.option(
    "--head", metavar="SEQ:HASH", help="A head noted earlier, which the chain must pass through."
)
@click.option("--published", is_flag=True, help="Take that head from the broker.")
def verify(record: Record, head: str | None, published: bool) -> None:
    """Check the file and its whole chain. Only a head kept elsewhere shows that its end was cut."""
    heads = [_published(record.config)] if published else []
    if head is not None:
        if not (match := re.fullmatch(r"([1-9][0-9]{0,14}):([0-9a-f]{64})", head.strip().lower())):
            raise click.BadParameter(
                "must be a seq, a colon and 64 hex digits", param_hint="--head"
            )
        heads.append((int(match[1]), match[2]))
    _verify(record.journal)
    for seq, digest in heads:
        if problem := record.journal.lacks(seq, digest):
            raise click.ClickException(problem)
        click.echo(f"It passes through the head at event {seq}.")
    click.echo(
        f"{record.journal.seq} events are sound. Head: {record.journal.seq}:{record.journal.head}"
    )


def _verify(journal: Journal) -> None:
    with tqdm(total=journal.seq, unit=" events", delay=2, leave=False, disable=None) as progress:
        journal.verify(progress.update)


def _published(config: Config) -> tuple[int, str]:
    with Listener(broker_of(config), Topics(config.table), "head") as listener:
        for news in listener.during(PATIENCE_S):
            if type(seq := news.value.get("seq")) is int and seq > 0:
                return seq, str(news.value.get("hash"))
        silent = f"the broker has no head for table {config.table}"
        raise click.ClickException(silent if listener.link.connection else listener.link.trouble)


@journal.command()
@reads_journal()
@click.argument("file", type=OUT)
def backup(record: Record, file: Path) -> None:
    """Copy the journal to one new file, and verify the copy. Pictures and films are left out."""
    if file.exists():
        raise click.ClickException(f"{file} is there already; name a new file")
    with writing(file) as path:
        path.touch(0o600)
        record.journal.copy_to(path)
        with closing(Journal(path, read_only=True)) as copy:
            _verify(copy)
    click.echo(f"{file}: {copy.seq} events, verified. Head: {copy.seq}:{copy.head}")


@journal.command()
@reads_journal()
@spanning
@click.option("--money", is_flag=True, help="A row for each sum won or lost, not for each event.")
@click.option("--out", type=OUT, help="The file to write.  [default: standard output]")
def export(record: Record, span: Span | None, money: bool, out: Path | None) -> None:
    """Write CSV that is safe to open in a spreadsheet."""
    made = (rows.money if money else rows.events)(record.journal, span or whole(record.journal))
    if out is None:
        rows.write(made, sys.stdout)
        return
    with writing(out) as path, path.open("w", encoding="utf-8-sig", newline="") as file:
        rows.write(made, file)
