"""`tablectl enrol`."""

import click

from tablectl.cli.options import BROKER, configured
from tablectl.cli.send import demand
from tablectl.config.table.broker import broker_of
from tablectl.config.table.file import Config
from tablectl.mqtt.listener import Listener
from tablectl.mqtt.topics import Topics
from tablectl.table.showing.words import printable
from tablectl.wire.codec import Json

PATIENCE_S = 5


@click.command()
@configured(*BROKER)
@click.option("--remove", multiple=True, metavar="ID", help="A die to take out of play.")
@click.option("--reason", default="", help="Why, for the record.")
@click.argument("add", nargs=-1, metavar="[ID]...")
def enrol(config: Config, remove: tuple[str, ...], reason: str, add: tuple[str, ...]) -> None:
    """Choose the electronic dice that count at a running table. With no ID, list those in reach.

    \b
    To swap one:  tablectl enrol NEW --remove OLD --reason "flat battery"
    """
    if not (add or remove):
        _list(_live(config))
        return
    command = {"cmd": "enrol", "add": add, "remove": remove, "reason": reason}
    event = demand(config, command)["event"]
    click.echo(f"From event {event['seq']}, enrolled: {', '.join(event['enrolled']) or 'none'}.")


def _live(config: Config) -> Json:
    """The table's state, and a status that is not left over from earlier."""
    known: Json = {}
    with Listener(broker_of(config), Topics(config.table), "state", "status") as listener:
        for news in listener.during(PATIENCE_S):
            if news.topic == "state" or not news.retained:
                known[news.topic] = news.value
            if len(known) == 2:
                return {**known["state"], **known["status"]}
        silent = f"table {config.table} is not running"
        raise click.ClickException(silent if listener.link.connection else listener.link.trouble)


def _list(table: Json) -> None:
    if "dice" not in table:
        raise click.ClickException("this table has no [serial] section in its config")
    for name in sorted({*table["dice"], *table["enrolled"]}):
        die = table["dice"].get(name, {"state": "unknown", "battery": None})
        battery = "" if die["battery"] is None else f"{die['battery']}%"
        enrolled = "enrolled" if name in table["enrolled"] else ""
        click.echo(printable(f"{name:14}{die['state']:9}{battery:6}{enrolled}".rstrip()))
    bridge = table["devices"]["serial"]
    if not bridge["ok"]:
        click.echo(printable(bridge["detail"]))
    if not table["dice"]:
        click.echo("The bridge tells of no dice. Wake them, and bring them near it.")
