"""`tablectl run`."""

from contextlib import ExitStack

import click

from tablectl.cli.options import BROKER, configured
from tablectl.cli.running import on_stop
from tablectl.config.config_file import Config
from tablectl.config.simulated import with_simulated_devices
from tablectl.service import assemble


@click.command()
@configured(*BROKER, "data")
@click.option("--simulate", is_flag=True, help="Use simulated hardware, which throws nothing.")
def run(config: Config, simulate: bool) -> None:
    """Run the table's service. Flags override the config file."""
    with ExitStack() as stack:
        hardware = None
        if simulate:
            from tablectl.sim.hardware import SimulatedHardware  # OpenCV is slow to import.

            config = with_simulated_devices(config, ("camera", "serial"))
            hardware = stack.enter_context(SimulatedHardware(seed=0))
        loop = stack.enter_context(assemble.table(config, hardware))
        on_stop(loop.stop)
        loop.run()
