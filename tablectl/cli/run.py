"""`tablectl run`."""

from contextlib import nullcontext

import click

from tablectl.cli.options import broker_option, config_option, table_option
from tablectl.cli.running import on_stop
from tablectl.service import assemble
from tablectl.service.config import load_config, overridden
from tablectl.service.simulated import equipped
from tablectl.sim.hardware import SimulatedHardware


@click.command()
@config_option
@click.option("--simulate", is_flag=True, help="Use simulated hardware, which throws nothing.")
@broker_option
@click.option("--data", metavar="DIR", help="The folder for the journal.")
@table_option
def run(
    config_file: str | None, simulate: bool, broker: str | None, data: str | None, table: str | None
) -> None:
    """Run the table's service. Flags override the config file."""
    config = overridden(load_config(config_file), broker=broker, data=data, table=table)
    if simulate:
        config = equipped(config, ("camera", "serial"))
    with (
        SimulatedHardware(seed=0) if simulate else nullcontext() as hardware,
        assemble.table(config, hardware) as loop,
    ):
        on_stop(loop.stop)
        loop.run()
