"""`tablectl send`."""

import json
import os
import sys

import click

from tablectl.cli.options import broker_option, config_option, table_option
from tablectl.mqtt.sender import sender
from tablectl.mqtt.topics import Topics
from tablectl.rules.codec import Json
from tablectl.rules.refusal import Refusal
from tablectl.service.broker import broker_of
from tablectl.service.config import load_config, overridden
from tablectl.table.commands import read_message


@click.command()
@config_option
@broker_option
@table_option
@click.argument("command")
def send(config_file: str | None, broker: str | None, table: str | None, command: str) -> None:
    """Send one JSON command to a running table, and print its reply.

    \b
    Try:  tablectl send '{"cmd":"void","reason":"die in the rail"}'
    """
    try:
        message = read_message(os.fsencode(command))
    except Refusal as refusal:
        raise click.BadParameter(refusal.message, param_hint="COMMAND") from None
    reply = ask(config_file, broker, table, message)
    click.echo(json.dumps(reply))
    sys.exit(not reply["ok"])


def ask(config_file: str | None, broker: str | None, table: str | None, command: Json) -> Json:
    config = overridden(load_config(config_file), broker=broker, table=table)
    try:
        with sender(broker_of(config), Topics(config.table), "terminal") as terminal:
            return terminal.send(command)
    except TimeoutError as error:
        raise click.ClickException(str(error)) from None
