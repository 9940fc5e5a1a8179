"""`tablectl supervisor`."""

import re

import click

from tablectl.cli.options import configured
from tablectl.config.settings import SettingsError
from tablectl.config.supervisors_file import PinError, roster_at, save_roster
from tablectl.config.table.file import Config
from tablectl.wire.checks import NAME_PATTERN, PIN_PATTERN


@click.command()
@configured()
@click.option("--remove", is_flag=True, help="Take the PIN away.")
@click.argument("name", required=False)
def supervisor(config: Config, remove: bool, name: str | None) -> None:
    """Give a supervisor a PIN, or a new one. With no NAME, list them. It needs no restart."""
    path = config.supervisors
    if not path:
        raise SettingsError(
            'give a --config file that has a line such as: supervisors = "supervisors.json"'
        )
    roster = roster_at(path)
    if name is None:
        click.echo("\n".join(roster.hashes) or "No supervisor has a PIN.")
        return
    if not re.fullmatch(NAME_PATTERN, name):
        raise click.BadParameter("must be one line of 1 to 60 characters", param_hint="NAME")
    name = roster.as_listed(name)
    try:
        if remove:
            roster.remove(name)
        else:
            roster.give(name, _ask_for_pin())
        save_roster(path, roster)
    except PinError as error:
        raise click.ClickException(str(error)) from None
    except OSError as error:
        raise click.ClickException(f"cannot write {path}: {error.strerror}") from None
    click.echo(f"{name} has {'no' if remove else 'a new'} PIN.")


def _ask_for_pin() -> str:
    pin: str = click.prompt("PIN, of 6 to 12 digits", hide_input=True, confirmation_prompt=True)
    if not re.fullmatch(PIN_PATTERN, pin.strip()):
        raise click.ClickException("a PIN is 6 to 12 digits")
    return pin.strip()
