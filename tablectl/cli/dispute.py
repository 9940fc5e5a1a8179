"""`tablectl dispute`."""

from pathlib import Path

import click

from tablectl.cli.output import writing
from tablectl.cli.records import OUT, Record, reads_journal
from tablectl.journal.films import Films
from tablectl.records.dispute import packet


@click.command()
@reads_journal("table")
@click.option("--out", type=OUT, help="The file to write.  [default: roll-ROLL.html]")
@click.argument("roll", type=int)
def dispute(record: Record, out: Path | None, roll: int) -> None:
    """Put a roll's picture, film, readings, call, corrections and money in one HTML file.

    ROLL is its number in the Box view, or in `tablectl journal list --rolls`.
    """
    films = Films(record.config.data_folder)
    html = packet(record.journal, record.pictures, films, roll, record.config.table)
    out = out or Path(f"roll-{roll}.html")
    with writing(out) as path:
        path.write_bytes(html)
    click.echo(out)
