"""`tablectl session`."""

import click

from tablectl.cli.options import BROKER, configured
from tablectl.cli.send import demand
from tablectl.config.table.file import Config


@click.group()
def session() -> None:
    """Open or close a running table's session, or change its crew or its dice."""


@session.command("open")
@configured(*BROKER)
@click.option("--dice", "dice_set", metavar="SET", help="The number of the dice set.")
@click.argument("crew", nargs=-1, required=True)
def open_(config: Config, dice_set: str | None, crew: tuple[str, ...]) -> None:
    """Open a session, naming each of the crew."""
    event = demand(config, {"cmd": "open_session", "crew": crew, "dice_set": dice_set})["event"]
    click.echo(f"Session {event['seq']} is open.")


@session.command()
@configured(*BROKER)
@click.option("--reason", default="", help="Why, for the record.")
@click.option("--yes", is_flag=True, help="Close it even with a point on or bets up.")
def close(config: Config, reason: str, yes: bool) -> None:
    """Close the session. If anything is unfinished, it asks first."""
    command = {"cmd": "close_session", "reason": reason}
    reply = demand(config, command | {"preview": True})
    warnings = reply["preview"]["event"]["warnings"]
    for warning in warnings:
        click.echo(f"Warning: {warning.replace('_', ' ')}.", err=True)
    if warnings and not yes:
        click.confirm("Close it all the same?", abort=True, err=True)
    event = demand(config, command | {"seen": reply["state"]["seq"]})["event"]
    click.echo(f"Session {event['session']} is closed.")


@session.command("crew")
@configured(*BROKER)
@click.argument("crew", nargs=-1, required=True)
def change_crew(config: Config, crew: tuple[str, ...]) -> None:
    """Name the crew that deals from now on."""
    event = demand(config, {"cmd": "change_crew", "crew": crew})["event"]
    click.echo(f"That crew deals from event {event['seq']}.")


@session.command()
@configured(*BROKER)
@click.option("--reason", default="", help="Why, for the record.")
@click.argument("dice_set", metavar="SET")
def dice(config: Config, reason: str, dice_set: str) -> None:
    """Put another set of dice in play."""
    event = demand(config, {"cmd": "change_dice", "dice_set": dice_set, "reason": reason})["event"]
    click.echo(f"Set {event['dice_set']} is in play from event {event['seq']}.")
