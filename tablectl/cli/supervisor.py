"""`tablectl supervisor`."""

import re
import secrets

import click

from tablectl.cli.options import configured
from tablectl.config.config_file import Config
from tablectl.config.settings import SettingsError
from tablectl.config.supervisors_file import Roster, load_roster, save_roster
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
    roster = load_roster(path) if path.exists() else Roster(secrets.token_hex(16), {})
    if name is None:
        click.echo("\n".join(roster.hashes) or "No supervisor has a PIN.")
        return
    if not re.fullmatch(NAME_PATTERN, name):
        raise click.BadParameter("must be one line of 1 to 60 characters", param_hint="NAME")
    name = _as_listed(roster, name.strip())
    if not remove:
        roster.hashes[name] = _ask_for_pin(roster, name)
    elif name in roster.hashes:
        del roster.hashes[name]
    else:
        raise click.ClickException(f"{name} is no supervisor")
    try:
        save_roster(path, roster)
    except OSError as error:
        raise click.ClickException(f"cannot write {path}: {error.strerror}") from None
    click.echo(f"{name} has {'no' if remove else 'a new'} PIN.")


def _as_listed(roster: Roster, name: str) -> str:
    """A name that differs only in letter case means the supervisor who is already listed."""
    for listed in roster.hashes:
        if listed.casefold() == name.casefold():
            return listed
    return name


def _ask_for_pin(roster: Roster, name: str) -> str:
    """Returns the hash of the PIN that is typed."""
    pin = click.prompt("PIN, of 6 to 12 digits", hide_input=True, confirmation_prompt=True).strip()
    if not re.fullmatch(PIN_PATTERN, pin):
        raise click.ClickException("a PIN is 6 to 12 digits")
    digest = roster.hashed(pin)
    if roster.owner(digest) not in (None, name):
        raise click.ClickException("that PIN cannot be used; choose another")
    return digest
