"""`tablectl lamps`."""

from contextlib import closing
from itertools import groupby

import click

from tablectl.cli.options import config_option
from tablectl.config.config_file import Config, load_config
from tablectl.config.lamp_map import READY_MAPS, ready_map
from tablectl.devices.lamps.drivers import STRIPS, Chain
from tablectl.service import wiring
from tablectl.table.showing.signals import LAMPS


@click.command()
@config_option
@click.option("--off", is_flag=True, help="Put them all out, as after a crash.")
@click.option("--names", is_flag=True, help="List every lamp that there can be.")
@click.option("--map", "ready", type=click.Choice(READY_MAPS, False), help="Print a ready map.")
def lamps(config_file: str | None, off: bool, names: bool, ready: str | None) -> None:
    """List where each of a config's lamps is wired."""
    if ready or names:
        click.echo(ready_map(ready).rstrip() if ready else "\n".join(LAMPS))
        return
    if not config_file:
        raise click.UsageError("Give --config, --names or --map.")
    config = load_config(config_file)
    if off:
        _put_out(config)
    elif not config.lamps:
        click.echo("This config has no lamps.")
    else:
        for lamp, pin in config.lamps.pins.items():
            click.echo(f"{f'GPIO {pin}':24}{lamp}")
        if config.lamps.chain:
            _list(wiring.chain_of(config.lamps.chain))


def _put_out(config: Config) -> None:
    with closing(wiring.header_of(config, None)) as header:
        if panel := wiring.lamps_of(config, header):
            with closing(panel):
                panel.show({})
                if not panel.health.ok:
                    raise click.ClickException(panel.health.detail)


def _list(chain: Chain) -> None:
    if chain.driver not in STRIPS:
        for number, lamp in enumerate(chain.lamps):
            click.echo(f"{f'chip {number // 8 + 1}, output {number % 8}':24}{lamp or '-'}")
        return
    for lamp, run in groupby(enumerate(chain.lamps, 1), key=lambda led: led[1]):
        first, *more = (number for number, _ in run)
        click.echo(f"{f'LEDs {first} to {more[-1]}' if more else f'LED {first}':24}{lamp or '-'}")
