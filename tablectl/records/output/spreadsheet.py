"""Writes CSV that a spreadsheet will not run, or take for a date."""

import csv
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import TextIO

from tablectl.rules.commands import Dice
from tablectl.table.showing.words import printable

Cell = str | int | datetime | None
Row = Sequence[Cell]
# Some spreadsheets split a line at each semicolon, which would start a new cell there.
SEMICOLON_BEFORE_FORMULA = re.compile(r';(?=[\s"]*[-=+@])')
CURRENCY_SIGNS = "€$£"


def write_csv(rows: Iterable[Row], out: TextIO) -> None:
    writer = csv.writer(out)
    for row in rows:
        writer.writerow([as_text(cell) if isinstance(cell, str) else cell for cell in row])


def as_text(cell: str) -> str:
    """An apostrophe tells a spreadsheet that what follows is only text."""
    cell = SEMICOLON_BEFORE_FORMULA.sub(";'", printable(cell))
    if not cell or cell[0].isalpha() or cell in CURRENCY_SIGNS:
        return cell
    return f"'{cell}"


def dice_cells(dice: Dice, count: int) -> list[int | None]:
    """A cell is left empty for each die that is missing."""
    return [dice[index] if index < len(dice) else None for index in range(count)]
