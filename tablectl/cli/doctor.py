"""`tablectl doctor`."""

import sys
from contextlib import nullcontext
from functools import partial

import click

from tablectl.config.config_file import load_config
from tablectl.config.settings import SettingsError
from tablectl.doctor.finding import Finding
from tablectl.doctor.rounds import examine
from tablectl.service.checking import check_named_files
from tablectl.sim.hardware import SimulatedHardware

COLOURS = {"ok": "green", "FAIL": "red", "note": "yellow"}


@click.command()
@click.option("--config", "config_file", required=True, metavar="FILE", help="The config file.")
@click.option("--quick", is_flag=True, help="Leave out what needs you: each lamp, and each button.")
@click.option("--simulate", is_flag=True, help="Use simulated hardware, to see what it does.")
def doctor(config_file: str, quick: bool, simulate: bool) -> None:
    """Check a table's config, devices, broker, disk and clock, with the service stopped."""
    try:
        config = load_config(config_file)
        check_named_files(config)
    except SettingsError as error:
        for line in str(error).splitlines():
            _say(Finding("config", "FAIL", line))
        sys.exit(2)
    _say(Finding("config", "ok", f"table {config.table}, playing {config.game}"))
    attended, failures = not quick and sys.stdin.isatty(), 0
    ask = partial(click.confirm, default=True) if attended else None
    with SimulatedHardware(0) if simulate else nullcontext() as hardware:
        for finding in examine(config, hardware, ask, click.echo if attended else None):
            _say(finding)
            failures += finding.verdict == "FAIL"
    if not attended and (config.lamps or config.buttons or config.keypad):
        click.echo("\nTo try each lamp and button, run this at a terminal, without --quick.")
    click.echo(f"\n{failures} to mend." if failures else "\nNothing to mend.")
    sys.exit(bool(failures))


def _say(finding: Finding) -> None:
    verdict = click.style(f"{finding.verdict:6}", COLOURS[finding.verdict])
    click.echo(f"{verdict}{finding.part:15}{finding.detail}")
