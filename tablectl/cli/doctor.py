"""`tablectl doctor`."""

import sys
from contextlib import nullcontext
from functools import partial

import click

from tablectl.config.settings import SettingsError
from tablectl.config.table.file import load_config
from tablectl.doctor.checks import run_checks
from tablectl.doctor.finding import Finding, Result, failed, passed
from tablectl.service.checking import check_named_files
from tablectl.sim.hardware import SimulatedHardware

COLOURS = {Result.OK: "green", Result.FAIL: "red", Result.NOTE: "yellow"}


@click.command()
@click.option("--config", "config_file", required=True, metavar="FILE", help="The config file.")
@click.option("--quick", is_flag=True, help="Leave out what needs you: each lamp, button and die.")
@click.option("--simulate", is_flag=True, help="Use simulated hardware, to see what it does.")
def doctor(config_file: str, quick: bool, simulate: bool) -> None:
    """Check a table's config, devices, broker, disk and clock, with the service stopped."""
    try:
        config = load_config(config_file)
        check_named_files(config)
    except SettingsError as error:
        for line in str(error).splitlines():
            _print(failed("config", line))
        sys.exit(2)
    _print(passed("config", f"table {config.table}, playing {config.game}"))
    attended = not quick and sys.stdin.isatty()
    ask = partial(click.confirm, default=True) if attended else None
    tell = click.echo if attended else None
    failures = 0
    with SimulatedHardware(0) if simulate else nullcontext() as hardware:
        for finding in run_checks(config, hardware, ask, tell):
            _print(finding)
            if finding.result is Result.FAIL:
                failures += 1
    if not attended and (config.lamps or config.buttons or config.keypad or config.serial):
        click.echo("\nTo try each lamp, button and die, run this at a terminal, without --quick.")
    click.echo(f"\n{failures} to mend." if failures else "\nNothing to mend.")
    sys.exit(1 if failures else 0)


def _print(finding: Finding) -> None:
    result = click.style(f"{finding.result:6}", COLOURS[finding.result])
    click.echo(f"{result}{finding.part:15}{finding.detail}")
