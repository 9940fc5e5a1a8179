"""`tablectl report`."""

from pathlib import Path

import click

from tablectl.cli.output import writing
from tablectl.cli.records import OUT, Record, reads_journal, spanning, whole
from tablectl.records import export
from tablectl.records import report as reports
from tablectl.records.shift import Shift, shift_of
from tablectl.records.span import Span, sessions


@click.command()
@reads_journal("table")
@spanning
@click.option("--out", type=OUT, help="The file to write.  [default: report-FIRST-LAST.html]")
@click.option(
    "--misreads",
    type=click.Path(file_okay=False, path_type=Path),
    help="Also copy the pictures of wrong readings to this folder, with labels.csv.",
)
def report(record: Record, span: Span | None, out: Path | None, misreads: Path | None) -> None:
    """Write a shift report, with charts, in one HTML file: the latest session, unless you say."""
    journal = record.journal
    span = span or [whole(journal), *sessions(journal).values()][-1]
    if span.until <= span.after:
        raise click.ClickException("nothing was recorded in that time")
    shift, out = shift_of(journal, span), out or Path(f"report-{span.after + 1}-{span.until}.html")
    with writing(out) as path:
        path.write_bytes(reports.report(shift, record.config.table, journal.hash_at(span.until)))
    click.echo(
        "; ".join(f"{words}: {figure}" for words, figure in reports.headlines(shift).items())
    )
    if shift.scores:
        click.echo(reports.sensors_verdict(shift))
    if misreads:
        _copy_misreads(record, shift, misreads)
    click.echo(out)


def _copy_misreads(record: Record, shift: Shift, folder: Path) -> None:
    wrong = shift.wrong
    rows: list[export.Row] = [["file", "seq", "score", "crew_1", "crew_2", "read_1", "read_2"]]
    for scored in wrong:
        if jpeg := record.pictures.jpeg(scored.seq):
            name = f"{scored.score}-{scored.seq}.jpg"
            with writing(folder / name) as path:
                path.write_bytes(jpeg)
            crew, read = ([*(dice or ()), None, None][:2] for dice in (scored.truth, scored.read))
            rows.append([name, scored.seq, scored.score, *crew, *read])
    with (
        writing(folder / "labels.csv") as path,
        path.open("w", encoding="utf-8", newline="") as file,
    ):
        export.write(iter(rows), file)
    click.echo(f"{folder}: pictures of {len(rows) - 1} of the {len(wrong)} wrong readings")
