"""`tablectl report`."""

from pathlib import Path

import click

from tablectl.cli.output import writing
from tablectl.cli.records import FILE_TO_WRITE, Records, reads_journal, span_options
from tablectl.journal.evidence.pictures import Pictures
from tablectl.language.catalogue import say
from tablectl.records.history.span import Span, kept_parts, latest_session
from tablectl.records.output.notices import notices
from tablectl.records.output.spreadsheet import Row, dice_cells, write_csv
from tablectl.records.scoring.scores import ScoredThrow
from tablectl.records.shifts.report import report_html
from tablectl.records.shifts.shift import shift_of
from tablectl.records.shifts.summary import headlines, sensors_verdict

LABEL_HEADINGS = ("file", "seq", "score", "crew_1", "crew_2", "read_1", "read_2")


@click.command()
@reads_journal("table")
@span_options
@click.option(
    "--out", type=FILE_TO_WRITE, help="The file to write.  [default: report-FIRST-LAST.html]"
)
@click.option(
    "--misreads",
    type=click.Path(file_okay=False, path_type=Path),
    help="Also copy the pictures of wrong readings to this folder, with labels.csv.",
)
def report(records: Records, span: Span | None, out: Path | None, misreads: Path | None) -> None:
    """Write a shift report, with charts, in one HTML file: the latest session, unless you say."""
    journal = records.journal
    span = span or latest_session(journal)
    if not kept_parts(journal, span):
        raise click.ClickException("nothing was recorded in that time")
    shift = shift_of(journal, span)
    out = out or Path(f"report-{shift.first.seq}-{shift.last.seq}.html")
    warnings = notices(journal, span)
    name = records.table_name(span.until)
    with writing(out) as path:
        path.write_bytes(report_html(shift, name, warnings, journal.hash_at(shift.last.seq)))
    for warning in warnings:
        click.echo(say(warning))
    click.echo("; ".join(f"{label}: {figure}" for label, figure in headlines(shift)))
    if shift.scores:
        click.echo(say(sensors_verdict(shift)))
    if misreads:
        _copy_misreads(records.pictures, shift.wrong_readings, misreads)
    click.echo(out)


def _copy_misreads(pictures: Pictures, wrong: list[ScoredThrow], folder: Path) -> None:
    labels: list[Row] = []
    for throw in wrong:
        jpeg = pictures.jpeg(throw.seq)
        if not jpeg:
            continue
        name = f"{throw.score}-{throw.seq}.jpg"
        with writing(folder / name) as path:
            path.write_bytes(jpeg)
        crew = dice_cells(throw.crews_dice, 2)
        read = dice_cells(throw.sensors_dice, 2)
        labels.append([name, throw.seq, throw.score, *crew, *read])
    with (
        writing(folder / "labels.csv") as path,
        path.open("w", encoding="utf-8", newline="") as file,
    ):
        write_csv([LABEL_HEADINGS, *labels], file)
    click.echo(f"{folder}: pictures of {len(labels)} of the {len(wrong)} wrong readings")
