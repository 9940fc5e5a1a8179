"""`tablectl audit`."""

import sys

import click
from tqdm import tqdm

from tablectl.cli.records import Record, reads_journal, spanning, whole
from tablectl.records import audit as auditor
from tablectl.records.span import Span
from tablectl.records.words import local_time, tell


@click.command()
@reads_journal()
@spanning
def audit(record: Record, span: Span | None) -> None:
    """Decide every recorded roll and bet again, and report any that come out differently."""
    span, rolls, differing = span or whole(record.journal), 0, 0
    events = auditor.audit(record.journal, span)
    for event, differences in tqdm(
        events, total=span.until - span.after, unit=" events", delay=2, leave=False, disable=None
    ):
        rolls, differing = rolls + ("outcome" in event), differing + bool(differences)
        if differences:
            click.echo(f"Event {event['seq']}, {local_time(event)}: {tell(event, '')}")
            click.echo("\n".join(f"  {difference}" for difference in differences))
    click.echo(f"{rolls} rolls were decided again. Events that differ: {differing or 'none'}.")
    sys.exit(bool(differing))
