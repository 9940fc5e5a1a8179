"""`tablectl supervisor`."""

import re
import secrets

import click

from tablectl.cli.options import configured
from tablectl.config.config_file import Config
from tablectl.config.settings import SettingsError
from tablectl.config.supervisors_file import Roster, load_roster, save_roster
from tablectl.table.parsing import FIELDS, PIN


@click.command()
@configured()
@click.option("--remove", is_flag=True, help="Take the PIN away.")
@click.argument("name", required=False)
def supervisor(config: Config, remove: bool, name: str | None) -> None:
    """Give a supervisor a PIN, or a new one. With no NAME, list them. It needs no restart."""
    if not (path := config.supervisors):
        raise SettingsError(
            'give a --config file that has a line such as: supervisors = "supervisors.json"'
        )
    roster = load_roster(path) if path.exists() else Roster(secrets.token_hex(16), {})
    if name is None:
        click.echo("\n".join(roster.hashes) or "No supervisor has a PIN.")
        return
    if not FIELDS["crew"].fits([name]):
        raise click.BadParameter("must be one line of 1 to 60 characters", param_hint="NAME")
    name = next(
        (known for known in roster.hashes if known.casefold() == name.strip().casefold()),
        name.strip(),
    )
    if not remove:
        roster.hashes[name] = _new_pin(roster, name)
    elif not roster.hashes.pop(name, None):
        raise click.ClickException(f"{name} is no supervisor")
    try:
        save_roster(path, roster)
    except OSError as error:
        raise click.ClickException(f"cannot write {path}: {error.strerror}") from None
    click.echo(f"{name} has {'no' if remove else 'a new'} PIN.")


def _new_pin(roster: Roster, name: str) -> str:
    pin = click.prompt("PIN, of 6 to 12 digits", hide_input=True, confirmation_prompt=True).strip()
    if not re.fullmatch(PIN, pin):
        raise click.ClickException("a PIN is 6 to 12 digits")
    if roster.owner(digest := roster.hashed(pin)) not in (None, name):
        raise click.ClickException("that PIN cannot be used; choose another")
    return digest
