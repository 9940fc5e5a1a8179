"""`tablectl pit`."""

import click

from tablectl.cli.options import configured
from tablectl.cli.pages import (
    listen_option,
    plain_http_option,
    port_option,
    serve_until_stopped,
    site_of,
)
from tablectl.config.table.broker import stations_broker
from tablectl.config.table.file import Config
from tablectl.station.pit import Pit


@click.command()
@configured("broker", "plaintext")
@port_option
@listen_option
@plain_http_option
def pit(config: Config, port: int | None, listen: str | None, plain_http: bool) -> None:
    """Serve a page of every table on a broker: its state, pace and faults."""
    broker = stations_broker(config, config.station.name)
    site = site_of(config.station, listen, port, plain_http)
    serve_until_stopped("Pit", lambda: Pit(broker), site)
