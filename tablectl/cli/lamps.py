"""`tablectl lamps`."""

from contextlib import closing
from itertools import groupby

import click

from tablectl.cli.options import config_option
from tablectl.config.lamps.lamp_map import READY_MAPS, ready_map
from tablectl.config.lamps.own_lamps import lamp_names
from tablectl.config.table.file import Config, load_config
from tablectl.devices.lamps.chain import Chain
from tablectl.devices.lamps.drivers import is_strip
from tablectl.devices.lamps.registers import OUTPUTS_A_CHIP
from tablectl.language.catalogue import say
from tablectl.service import wiring


@click.command()
@config_option
@click.option("--off", is_flag=True, help="Put them all out, as after a crash.")
@click.option("--names", is_flag=True, help="List every lamp that there can be.")
@click.option("--map", "ready", type=click.Choice(READY_MAPS, False), help="Print a ready map.")
def lamps(config_file: str | None, off: bool, names: bool, ready: str | None) -> None:
    """List where each of a config's lamps is wired."""
    if ready:
        click.echo(ready_map(ready).rstrip())
        return
    if names:
        click.echo("\n".join(lamp_names(load_config(config_file).rules)))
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
            _print_row(f"GPIO {pin}", lamp)
        if config.lamps.chain:
            chain = wiring.chain_of(config.lamps.chain, config.rules)
            if is_strip(chain.driver):
                _list_leds(chain)
            else:
                _list_outputs(chain)


def _put_out(config: Config) -> None:
    with closing(wiring.header_of(config, None)) as header:
        if panel := wiring.lamps_of(config, header):
            with closing(panel):
                panel.show({})
                health = panel.health_once_started()
                if not health.ok:
                    raise click.ClickException(say(health.detail))


def _list_outputs(chain: Chain) -> None:
    for number, lamp in enumerate(chain.lamps):
        chip, output = divmod(number, OUTPUTS_A_CHIP)
        _print_row(f"chip {chip + 1}, output {output}", lamp)


def _list_leds(chain: Chain) -> None:
    first = 1
    for lamp, leds in groupby(chain.lamps):
        last = first + len(list(leds)) - 1
        _print_row(f"LED {first}" if first == last else f"LEDs {first} to {last}", lamp)
        first = last + 1


def _print_row(place: str, lamp: str | None) -> None:
    click.echo(f"{place:24}{lamp or '-'}")
