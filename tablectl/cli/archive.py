"""`tablectl archive`."""

from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tablectl.archive.metrics import archive_metrics
from tablectl.archive.service import Archive
from tablectl.cli.options import configured
from tablectl.cli.pages import (
    ANY_FREE_PORT,
    listen_option,
    metrics_site_of,
    plain_http_option,
    served,
)
from tablectl.cli.running import on_stop
from tablectl.config.settings import SettingsError
from tablectl.config.table.broker import broker_of
from tablectl.config.table.file import Config
from tablectl.service import notify
from tablectl.station.scraping import serving_metrics

if TYPE_CHECKING:
    from tablectl.archive.database import DatabaseFiller

USUAL_PORT = 8090


@click.command()
@configured("broker", "plaintext")
@click.option(
    "--into",
    "folder",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the copies, on another disk than any table's.",
)
@click.option(
    "--postgres",
    metavar="URL",
    envvar="TABLECTL_POSTGRES",
    help="Also fill this PostgreSQL database. TABLECTL_POSTGRES may give it too.",
)
@click.option(
    "--port", type=click.IntRange(0, 65535), help="The port for /metrics.  [default: 8090 if free]"
)
@listen_option
@plain_http_option
def archive(
    config: Config,
    folder: Path,
    postgres: str | None,
    port: int | None,
    listen: str | None,
    plain_http: bool,
) -> None:
    """Keep a copy of every table's journal, pictures, films and settings on another disk.

    Each table's copy is a data folder under its name, for --data and `tablectl journal restore`.
    """
    folder = folder.absolute()
    site = metrics_site_of(config.station, listen, USUAL_PORT if port is None else port, plain_http)
    sites = [site, replace(site, port=ANY_FREE_PORT)] if port is None else [site]
    keeper = Archive(folder, broker_of(config), config.keeping_times)
    on_stop(keeper.stop)
    with ExitStack() as stack:
        database = stack.enter_context(closing(_filler(postgres, folder))) if postgres else None
        serve = partial(serving_metrics, partial(archive_metrics, keeper, database))
        address = stack.enter_context(served(serve, *sites))
        click.echo(f"Archive:  {folder}, for every table at {keeper.link.broker}")
        click.echo(f"Metrics:  {address}metrics")
        keeper.run(notify.alive)


def _filler(url: str, folder: Path) -> "DatabaseFiller":
    try:
        from tablectl.archive.database import DatabaseFiller
    except ImportError:
        raise SettingsError("--postgres needs psycopg; install tablectl[postgres]") from None
    return DatabaseFiller(url, folder)
