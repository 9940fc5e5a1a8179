"""`tablectl run`."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from tablectl.cli.options import BROKER, config_and_flags
from tablectl.cli.running import jpeg_warnings_once, on_stop
from tablectl.config.table.file import Config, load_config, overridden
from tablectl.config.table.simulated import with_simulated_devices
from tablectl.service import assemble
from tablectl.service.lamp_guard import guarding_lamps


@click.command()
@config_and_flags(*BROKER, "data")
@click.option("--simulate", is_flag=True, help="Use simulated hardware, which throws nothing.")
def run(config_file: str | None, simulate: bool, **flags: Any) -> None:
    """Run the table's service. Flags override the config file."""

    def with_flags(config: Config) -> Config:
        config = overridden(config, **flags)
        return with_simulated_devices(config, ("camera", "serial")) if simulate else config

    config = with_flags(load_config(config_file))
    with ExitStack() as stack:
        hardware = None
        if simulate:
            from tablectl.sim.hardware import SimulatedHardware  # OpenCV is slow to import.

            hardware = stack.enter_context(SimulatedHardware(seed=0))
        if config_file and (config.lamps or config.setup) and not simulate:
            stack.enter_context(guarding_lamps(Path(config_file).absolute()))
        if config.camera or config.setup:
            stack.enter_context(jpeg_warnings_once())
        if config_file and config.setup:
            # A table that offers no set-up is spared these imports.
            from tablectl.setup.files import TableFiles
            from tablectl.setup.runner import TableRunner

            runner = TableRunner(TableFiles(Path(config_file), with_flags), config, hardware)
            on_stop(runner.stop)
            runner.run()
        else:
            loop = stack.enter_context(assemble.table(config, hardware))
            on_stop(loop.stop)
            loop.run()
