"""`tablectl play`."""

from collections.abc import Iterator
from contextlib import closing
from typing import BinaryIO

import click

from tablectl.cli.options import game_choice, rules_option
from tablectl.config.house.file import load_rules
from tablectl.controller.command_handler import CommandHandler, HandlerParts
from tablectl.controller.recorded_table import RecordedTable
from tablectl.controller.replies import reply_to
from tablectl.controller.sent import Sent
from tablectl.journal.store import Journal
from tablectl.rules.games import DEFAULT_GAME
from tablectl.table.showing.view import Conditions, Viewer
from tablectl.table.supervision import change
from tablectl.wire.codec import to_text
from tablectl.wire.messages import MOST_BYTES


@click.command()
@click.option("--game", type=game_choice, default=DEFAULT_GAME, show_default=True)
@rules_option
@click.argument("file", type=click.File("rb"), default="-")
def play(game: str, rules_name: str, file: BinaryIO) -> None:
    """Play by the rules alone: a JSON command a line in, a reply a line out.

    \b
    Try:  echo '{"cmd":"roll","dice":[3,3]}' | tablectl play
    """
    rules = load_rules(rules_name)
    with closing(Journal()) as journal:
        recorded = RecordedTable(journal)
        opening = change.configured(recorded.table, game, rules.house, rules.wording)
        if opening:
            recorded.record(opening)
        commands = CommandHandler(HandlerParts(recorded))
        viewer = Viewer()
        for line in _lines(file):
            handled = commands.handle_and_wait(Sent(line))
            click.echo(to_text(reply_to(handled, recorded.table, Conditions(), viewer)))


def _lines(file: BinaryIO) -> Iterator[bytes]:
    """Skips blank lines. Of a line that is too long, it gives only enough to be refused."""
    while line := file.readline(MOST_BYTES + 1):
        rest = line
        while len(rest) > MOST_BYTES and not rest.endswith(b"\n"):
            rest = file.readline(MOST_BYTES + 1)
        if line.decode("utf-8-sig", "replace").strip():
            yield line
