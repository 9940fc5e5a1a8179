"""`tablectl station`."""

import click

from tablectl.cli.options import BROKER, configured
from tablectl.cli.pages import (
    listen_option,
    plain_http_option,
    port_option,
    serve_until_stopped,
    site_of,
)
from tablectl.config.table.broker import stations_broker
from tablectl.config.table.file import Config
from tablectl.mqtt.topics import NAME, NAME_RULE, Topics
from tablectl.station.relay import Station


@click.command()
@configured(*BROKER)
@click.option("--name", help="This station's name in MQTT topics.  [default: stick]")
@port_option
@listen_option
@plain_http_option
@click.option("--read-only", is_flag=True, help="Serve only the players' display.")
def station(
    config: Config,
    name: str | None,
    port: int | None,
    listen: str | None,
    plain_http: bool,
    read_only: bool,
) -> None:
    """Serve the crew's pages and the players' display. It speaks only MQTT to the table."""
    if name is not None and not NAME.fullmatch(name):
        raise click.BadParameter(f"must be {NAME_RULE}", param_hint="--name")
    station_name = name or config.station.name
    read_only = read_only or config.station.read_only
    broker = stations_broker(config, station_name)
    site = site_of(config.station, listen, port, plain_http)
    topics = Topics(config.table)
    serve_until_stopped("Station", lambda: Station(broker, topics, station_name, read_only), site)
