"""`tablectl send`."""

import json
import os
import sys

import click

from tablectl.cli.options import BROKER, configured
from tablectl.config.table.broker import broker_of
from tablectl.config.table.file import Config
from tablectl.language.catalogue import say
from tablectl.mqtt.sender import sender
from tablectl.mqtt.topics import Topics
from tablectl.rules.refusal import Refusal
from tablectl.wire.codec import Json
from tablectl.wire.messages import read_message


@click.command()
@configured(*BROKER)
@click.argument("command")
def send(config: Config, command: str) -> None:
    """Send one JSON command to a running table, and print its reply. It asks for any PIN.

    \b
    Try:  tablectl send '{"cmd":"void","reason":"die in the rail"}'
    """
    try:
        message = read_message(os.fsencode(command))
    except Refusal as refusal:
        raise click.BadParameter(say(refusal.message), param_hint="COMMAND") from None
    reply = ask(config, message)
    click.echo(json.dumps(reply))
    sys.exit(0 if reply["ok"] else 1)


def ask(config: Config, command: Json) -> Json:
    try:
        with sender(broker_of(config), Topics(config.table), "terminal") as terminal:
            reply = terminal.send(command)
            if reply.get("reason") == "needs_pin":
                pin = click.prompt("Supervisor's PIN", hide_input=True, err=True).strip()
                # The table may have moved on while the PIN was typed.
                reply = terminal.send({"seen": reply["state"]["seq"], **command, "pin": pin})
            return reply
    except TimeoutError as error:
        raise click.ClickException(str(error)) from None


def demand(config: Config, command: Json) -> Json:
    """Gives the reply, and ends the program with the table's message if it refused."""
    reply = ask(config, command)
    if not reply["ok"]:
        raise click.ClickException(reply["message"])
    return reply
