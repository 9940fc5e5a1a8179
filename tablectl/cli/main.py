"""The `tablectl` command."""

import io
import logging
import sys
from importlib import import_module

import click

from tablectl.config.settings import SettingsError
from tablectl.journal.store import JournalError

COMMANDS = (
    *("demo", "run", "station", "pit", "watch", "play", "read", "calibrate", "doctor", "lamps"),
    *("enrol", "rules", "payout", "send", "change", "session", "supervisor", "journal", "audit"),
    *("dispute", "report", "schema", "config"),
)


class BadSettings(click.ClickException):
    exit_code = 2  # the systemd units do not restart on this


class Commands(click.Group):
    """Imports only the command that is asked for: OpenCV alone takes a Pi a second."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"tablectl.cli.{cmd_name}"), cmd_name)
        return command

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
@click.version_option(package_name="tablectl")
def main() -> None:
    """A controller for a real craps or Barbudi table. Start with `tablectl demo`."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a file's name need not be UTF-8
    logging.basicConfig(format="%(levelname)s %(message)s", level=logging.WARNING)
    logging.getLogger("tablectl").setLevel(logging.INFO)
