"""`tablectl report`."""

import json
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

import click

from tablectl.archive.folders import all_copies, table_of
from tablectl.cli.options import config_option, json_option
from tablectl.cli.output import writing
from tablectl.cli.records import FILE_TO_WRITE, Records, opened_journal, span_choices
from tablectl.config.table.file import load_config, overridden
from tablectl.journal.evidence.pictures import Pictures
from tablectl.journal.store import JOURNAL_FILE
from tablectl.language.catalogue import ENGLISH, languages, say, speaking
from tablectl.language.message import Message
from tablectl.records.history.span import chosen, kept_parts, latest_session
from tablectl.records.output.notices import notices, table_name
from tablectl.records.output.spreadsheet import Row, dice_cells, write_csv
from tablectl.records.scoring.scores import ScoredThrow
from tablectl.records.shifts.breakdown import Breakdown
from tablectl.records.shifts.floor import floor_headlines, floor_html, groupings_of
from tablectl.records.shifts.report import report_html
from tablectl.records.shifts.shift import Shift, shift_of
from tablectl.records.shifts.summary import Headline, headlines, sensors_verdict

LABEL_HEADINGS = ("file", "seq", "score", "crew_1", "crew_2", "read_1", "read_2")


class Asked(NamedTuple):
    """The part of each journal that is wanted."""

    session: int | None
    since: datetime | None
    until: datetime | None


class Output(NamedTuple):
    file: Path | None
    language: str
    as_json: bool


@click.command()
@config_option
@click.option(
    "--data",
    "folders",
    metavar="DIR",
    multiple=True,
    help="The folder of a journal. Give several, or an archive's, for a report on the floor.",
)
@click.option("--table", metavar="NAME", help="The table's name, if its journal does not say.")
@span_choices
@click.option(
    "--out", type=FILE_TO_WRITE, help="The file to write.  [default: report-FIRST-LAST.html]"
)
@click.option(
    "--misreads",
    type=click.Path(file_okay=False, path_type=Path),
    help="Also copy the pictures of wrong readings to this folder, with labels.csv.",
)
@click.option(
    "--language",
    type=click.Choice(list(languages()), case_sensitive=False),
    help="The language of the file.  [default: the config's station.language, or en]",
)
@json_option
def report(
    config_file: str | None,
    folders: tuple[str, ...],
    table: str | None,
    out: Path | None,
    misreads: Path | None,
    language: str | None,
    as_json: bool,
    **span: Any,
) -> None:
    """Write a shift report, with charts, in one HTML file: the latest session, unless you say.

    A report on several tables covers all their records, unless you give --since or --until. With
    --json, a file is written only if --out names one.
    """
    asked = Asked(**span)
    config = load_config(config_file)
    output = Output(out, language or config.station.language or ENGLISH, as_json)
    named = [overridden(config, data=folder).data_folder for folder in folders]
    if len(named) > 1 or any(map(_is_an_archive, named)):
        if asked.session is not None or misreads or table:
            raise click.UsageError("--session, --misreads and --table are for one table's report.")
        _report_on_the_floor(named, asked, output)
        return
    config = overridden(config, data=folders[0] if folders else None, table=table)
    with opened_journal(config.data_folder) as journal:
        records = Records(config, journal, Pictures(config.data_folder))
        _report_on_one_table(records, asked, output, misreads)


def _report_on_one_table(
    records: Records, asked: Asked, output: Output, misreads: Path | None
) -> None:
    out, language, as_json = output
    journal = records.journal
    span = latest_session(journal) if asked == (None, None, None) else chosen(journal, *asked)
    if not kept_parts(journal, span):
        raise click.ClickException("nothing was recorded in that time")
    shift = shift_of(journal, span)
    warnings = notices(journal, span)
    name = records.table_name(span.until)
    if out or not as_json:
        out = out or Path(f"report-{shift.first.seq}-{shift.last.seq}.html")
        with writing(out) as path, speaking(language):
            path.write_bytes(report_html(shift, name, warnings, journal.hash_at(shift.last.seq)))
    if as_json:
        events = {"table": name, "first": shift.first.seq, "last": shift.last.seq}
        click.echo(json.dumps(events | _as_json({name or "": shift}, warnings)))
    else:
        _print_summary(warnings, headlines(shift))
        if shift.scores:
            click.echo(say(sensors_verdict(shift)))
    if misreads:
        click.echo(_copy_misreads(records.pictures, shift.wrong_readings, misreads), err=as_json)
    if not as_json:
        click.echo(out)


def _report_on_the_floor(folders: list[Path], asked: Asked, output: Output) -> None:
    out, language, as_json = output
    shifts: dict[str, Shift] = {}
    warnings: list[Message] = []
    for folder in _data_folders(folders, warnings):
        with opened_journal(folder) as journal:
            span = chosen(journal, *asked)
            name = table_name(journal, journal.seq) or folder.name
            if name in shifts:
                # Tables that never shared a broker may all have the usual name.
                name = f"{name} ({folder})"
            if kept_parts(journal, span):
                shifts[name] = shift_of(journal, span)
                told = notices(journal, span)
                warnings += [Message("records.at_table", table=name, what=what) for what in told]
            else:
                warnings.append(Message("records.idle_table", table=name))
    if not shifts:
        raise click.ClickException("nothing was recorded in that time")
    if out or not as_json:
        out = out or Path("report-floor.html")
        with writing(out) as path, speaking(language):
            path.write_bytes(floor_html(shifts, warnings))
    if as_json:
        click.echo(json.dumps(_as_json(shifts, warnings)))
    else:
        _print_summary(warnings, floor_headlines(Breakdown(shifts).total))
        click.echo(out)


def _is_an_archive(folder: Path) -> bool:
    return folder.is_dir() and not (folder / JOURNAL_FILE).exists() and bool(all_copies(folder))


def _data_folders(named: list[Path], warnings: list[Message]) -> list[Path]:
    """Each is given once. An archive's copies of one table overlap, so only the latest counts."""
    folders = []
    for folder in named:
        if not _is_an_archive(folder):
            folders.append(folder)
            continue
        latest = {table_of(copy): copy for copy in all_copies(folder)}
        folders += latest.values()
        forked = [table for table, copy in latest.items() if table and copy.name != table]
        warnings += [Message("records.later_copy", table=table) for table in forked]
    return list({folder.resolve(): folder for folder in folders}.values())


def _as_json(shifts: dict[str, Shift], warnings: list[Message]) -> dict[str, object]:
    breakdown = Breakdown(shifts)
    figures = breakdown.total.as_json() | {"notices": [say(warning) for warning in warnings]}
    for title, rows in groupings_of(breakdown).items():
        figures[f"by_{title}"] = {name: row.as_json() for name, row in rows.items()}
    return figures


def _print_summary(warnings: list[Message], figures: list[Headline]) -> None:
    for warning in warnings:
        click.echo(say(warning))
    click.echo("; ".join(f"{label}: {figure}" for label, figure in figures))


def _copy_misreads(pictures: Pictures, wrong: list[ScoredThrow], folder: Path) -> str:
    """Says what it has done."""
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
    return f"{folder}: pictures of {len(labels)} of the {len(wrong)} wrong readings"
