"""The `tablectl` command."""

import ast
import io
import logging
import sys
from importlib import import_module
from pathlib import Path

import click

from tablectl.config.settings import SettingsError
from tablectl.journal.errors import JournalError
from tablectl.version import VERSION

# Each command is the function of that name, in the module of that name beside this one.
COMMANDS = (
    "demo",
    "start",
    "run",
    "station",
    "pit",
    "archive",
    "watch",
    "play",
    "read",
    "calibrate",
    "teach",
    "doctor",
    "lamps",
    "enrol",
    "rules",
    "payout",
    "send",
    "change",
    "session",
    "supervisor",
    "journal",
    "audit",
    "dispute",
    "report",
    "schema",
    "config",
)
LIST_MARGINS = 6  # click keeps this many columns for the spacing of its list of commands.


class BadSettings(click.ClickException):
    exit_code = 2  # The systemd units do not restart on this status.


def _docstring_of(command: str) -> str | None:
    """Reads a command's docstring from its source, which is far quicker than importing it."""
    source = Path(__file__).with_name(f"{command}.py").read_text("utf-8")
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef) and node.name == command:
            return ast.get_docstring(node)
    return None


class Commands(click.Group):
    """Imports only the command that is asked for, because OpenCV alone takes a Pi a second."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"tablectl.cli.{cmd_name}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Lists the commands for --help as click would, but imports none of them."""
        width = formatter.width - LIST_MARGINS - max(map(len, COMMANDS))
        rows = []
        for name in COMMANDS:
            stand_in = click.Command(name, help=_docstring_of(name))
            rows.append((name, stand_in.get_short_help_str(width)))
        with formatter.section("Commands"):
            formatter.write_dl(rows)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except SettingsError as error:
            raise BadSettings(str(error)) from None
        except JournalError as error:
            raise click.ClickException(str(error)) from None


@click.group(
    cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(VERSION)
def main() -> None:
    """A controller for a real craps or Barbudi table. Start with `tablectl demo`."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A file's name need not be UTF-8.
    logging.basicConfig(format="%(levelname)s %(message)s", level=logging.WARNING)
    logging.getLogger("tablectl").setLevel(logging.INFO)
