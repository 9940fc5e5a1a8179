"""`tablectl play`."""

import json
from collections.abc import Iterator
from contextlib import closing
from typing import BinaryIO

import click

from tablectl.cli.options import game_choice, rules_option
from tablectl.config.house_file import load_rules
from tablectl.journal.book import Book
from tablectl.journal.store import Journal
from tablectl.table import change
from tablectl.table.parsing import MOST_BYTES
from tablectl.table.showing.view import Conditions


@click.command()
@click.option("--game", type=game_choice, default="craps", show_default=True)
@rules_option
@click.argument("file", type=click.File("rb"), default="-")
def play(game: str, rules_name: str, file: BinaryIO) -> None:
    """Play by the rules alone: a JSON command a line in, a reply a line out.

    \b
    Try:  echo '{"cmd":"roll","dice":[3,3]}' | tablectl play
    """
    rules = load_rules(rules_name)
    with closing(Journal()) as journal:
        book = Book(journal, Conditions())
        if opening := change.configured(book.table, game, rules.house, rules.wording):
            book.record(opening)
        for line in _lines(file):
            click.echo(json.dumps(book.answer(line), separators=(",", ":")))


def _lines(file: BinaryIO) -> Iterator[bytes]:
    """Lines that are not blank. Of one that is too long, only enough to refuse it."""
    while line := file.readline(MOST_BYTES + 1):
        rest = line
        while len(rest) > MOST_BYTES and not rest.endswith(b"\n"):
            rest = file.readline(MOST_BYTES + 1)
        if line.decode("utf-8-sig", "replace").strip():
            yield line
