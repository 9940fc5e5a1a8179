"""`tablectl audit`."""

import sys

import click
from tqdm import tqdm

from tablectl.cli.records import PROGRESS_AFTER_S, Records, reads_journal, span_options
from tablectl.language.catalogue import say
from tablectl.records.checking.audit import audit as audited_events
from tablectl.records.history.span import Span, kept_parts, whole
from tablectl.records.history.times import local_time
from tablectl.records.output.notices import notices
from tablectl.table.events import Corrected, Rolled
from tablectl.table.showing.words import event_line


@click.command()
@reads_journal()
@span_options
def audit(records: Records, span: Span | None) -> None:
    """Decide every recorded roll and bet again, and report any that come out differently."""
    span = span or whole(records.journal)
    for notice in notices(records.journal, span):
        click.echo(say(notice))
    audited = tqdm(
        audited_events(records.journal, span),
        total=sum(len(part.seqs) for part in kept_parts(records.journal, span)),
        unit=" events",
        delay=PROGRESS_AFTER_S,
        leave=False,
        disable=None,
    )
    rolls = 0
    differing = 0
    for event, differences in audited:
        if isinstance(event, Rolled | Corrected):
            rolls += 1
        if differences:
            differing += 1
            click.echo(f"Event {event.seq}, {local_time(event)}: {event_line(event)}")
            for difference in differences:
                click.echo(f"  {difference}")
    click.echo(f"{rolls} rolls were decided again. Events that differ: {differing or 'none'}.")
    sys.exit(1 if differing else 0)
