"""`tablectl enrol`."""

import json
import queue
from contextlib import suppress

import click

from tablectl.cli.options import broker_option, config_option, table_option
from tablectl.cli.send import ask
from tablectl.mqtt.link import Link, Message
from tablectl.mqtt.topics import Topics
from tablectl.rules.codec import Json
from tablectl.service.broker import broker_of
from tablectl.service.config import Config, load_config, overridden

PATIENCE_S = 5


@click.command()
@config_option
@broker_option
@table_option
@click.option("--remove", multiple=True, metavar="ID", help="A die to take out of play.")
@click.option("--reason", default="", help="Why, for the record.")
@click.argument("add", nargs=-1, metavar="[ID]...")
def enrol(
    config_file: str | None,
    broker: str | None,
    table: str | None,
    remove: tuple[str, ...],
    reason: str,
    add: tuple[str, ...],
) -> None:
    """Choose the electronic dice that count at a running table. With no ID, list those in reach.

    \b
    To swap one:  tablectl enrol NEW --remove OLD --reason "flat battery"
    """
    if not (add or remove):
        _list(_live(overridden(load_config(config_file), broker=broker, table=table)))
        return
    command = {"cmd": "enrol", "add": add, "remove": remove, "reason": reason}
    if not (reply := ask(config_file, broker, table, command))["ok"]:
        raise click.ClickException(reply["message"])
    event = reply["event"]
    click.echo(f"From event {event['seq']}, enrolled: {', '.join(event['enrolled']) or 'none'}.")


def _live(config: Config) -> Json:
    """The table's state, and a status that is not left over from earlier."""
    topics, heard = Topics(config.table), queue.SimpleQueue[Message]()
    known: Json = {}
    link = Link(broker_of(config), [topics("state"), topics("status")], heard.put)
    link.start()
    try:
        with suppress(queue.Empty):
            while len(known) < 2:
                message = heard.get(timeout=PATIENCE_S)
                if message.topic == topics("state") or not message.retained:
                    known[message.topic] = json.loads(message.payload)
            return {**known[topics("state")], **known[topics("status")]}
        silent = f"table {config.table} is not running"
        raise click.ClickException(silent if link.connection else link.trouble)
    finally:
        link.stop()


def _list(table: Json) -> None:
    if "dice" not in table:
        raise click.ClickException("this table has no [serial] section in its config")
    for name in sorted({*table["dice"], *table["enrolled"]}):
        die = table["dice"].get(name, {"state": "unknown", "battery": None})
        battery = "" if die["battery"] is None else f"{die['battery']}%"
        mark = "enrolled" if name in table["enrolled"] else ""
        click.echo(f"{name:14}{die['state']:9}{battery:6}{mark}".rstrip())
    if not (bridge := table["devices"]["serial"])["ok"]:
        click.echo(bridge["detail"])
    if not table["dice"]:
        click.echo("The bridge tells of no dice. Wake them, and bring them near it.")
