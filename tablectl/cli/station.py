"""`tablectl station`."""

from queue import SimpleQueue

import click

from tablectl.cli.options import broker_option, config_option, table_option
from tablectl.cli.running import on_stop, station_page
from tablectl.mqtt.topics import NAME, NAME_RULE, Topics
from tablectl.service.broker import broker_of
from tablectl.service.config import load_config, overridden


@click.command()
@config_option
@broker_option
@table_option
@click.option("--name", help="This station's name in MQTT topics.  [default: stick]")
@click.option("--port", type=click.IntRange(0, 65535), help="The page's port.  [default: 8080]")
def station(
    config_file: str | None,
    broker: str | None,
    table: str | None,
    name: str | None,
    port: int | None,
) -> None:
    """Serve the dealer's page, on loopback. It speaks only MQTT to the table."""
    config = overridden(load_config(config_file), broker=broker, table=table)
    if name is not None and not NAME.fullmatch(name):
        raise click.BadParameter(f"must be {NAME_RULE}", param_hint="--name")
    name, port = name or config.station.name, config.station.port if port is None else port
    stopped = SimpleQueue[None]()
    on_stop(lambda: stopped.put(None))
    with station_page(broker_of(config), Topics(config.table), name, port) as address:
        click.echo(f"Station: {address}")
        stopped.get()
