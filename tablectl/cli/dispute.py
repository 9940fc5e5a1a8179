"""`tablectl dispute`."""

from pathlib import Path

import click

from tablectl.cli.output import writing
from tablectl.cli.records import FILE_TO_WRITE, Records, reads_journal
from tablectl.records.disputes.dispute import dispute_over
from tablectl.records.disputes.evidence import evidence_for
from tablectl.records.disputes.packet import packet_html


@click.command()
@reads_journal("table")
@click.option("--out", type=FILE_TO_WRITE, help="The file to write.  [default: roll-ROLL.html]")
@click.argument("roll", type=int)
def dispute(records: Records, out: Path | None, roll: int) -> None:
    """Put a roll's picture, film, readings, call, corrections and money in one HTML file.

    ROLL is its number in the Box view, or in `tablectl journal list --rolls`.
    """
    disputed = dispute_over(records.journal, roll)
    evidence = evidence_for(records.journal, disputed, records.config.data_folder)
    html = packet_html(records.journal, disputed, evidence, records.table_name(disputed.roll.seq))
    out = out or Path(f"roll-{roll}.html")
    with writing(out) as path:
        path.write_bytes(html)
    click.echo(out)
