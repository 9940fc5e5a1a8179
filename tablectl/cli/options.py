"""Options that several commands share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from tablectl.rules.games import GAMES
from tablectl.vision.view import side

game_choice = click.Choice(list(GAMES), case_sensitive=False)
rules_option = click.option(
    "--rules",
    "rules_name",
    default="european",
    show_default=True,
    metavar="PRESET|FILE",
    help="european, us, vegas, crapless, or a house rules file.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
config_option = click.option("--config", "config_file", metavar="FILE", help="The config file.")
from_option = click.option(
    "--from",
    "throws_from",
    type=click.Choice(side.CHOICES, case_sensitive=False),
    help="At a craps end, the side of the view that throws fly in from.",
)


def _only_one(
    _context: click.Context, _option: click.Parameter, given: tuple[str, ...]
) -> str | None:
    """Otherwise click would take the last, and someone would believe that all had been read."""
    if len(set(given)) > 1:
        raise click.BadParameter("this command takes one folder; only `report` takes several")
    return given[0] if given else None


_FLAGS = {
    "broker": click.option("--broker", metavar="HOST:PORT", help="The MQTT broker to use."),
    "plaintext": click.option(
        "--plaintext", is_flag=True, help="Allow a distant broker without TLS."
    ),
    "table": click.option("--table", metavar="NAME", help="The table's name in MQTT topics."),
    "data": click.option(
        "--data",
        metavar="DIR",
        multiple=True,
        callback=_only_one,
        help="The folder of the journal.",
    ),
}
BROKER = ("broker", "plaintext", "table")


def config_and_flags(*flags: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Adds --config and these flags, for a command that reads its config more than once."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        for flag in reversed(flags):
            _FLAGS[flag](command)
        return config_option(command)

    return decorate


def configured(*flags: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Adds --config and these flags, and hands the command the `config` that results from them."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def run(config_file: str | None, **given: Any) -> None:
            # It is imported here so that `play`, which has no config, does not build its models.
            from tablectl.config.table.file import load_config, overridden

            overrides = {flag: given.pop(flag) for flag in flags}
            command(overridden(load_config(config_file), **overrides), **given)

        return config_and_flags(*flags)(run)

    return decorate
