"""The keys with which a rules file says what decides a bet of its own."""

import re
from abc import abstractmethod
from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated

from pydantic import PlainValidator

from tablectl.config.house.values import HouseSection, one_of
from tablectl.config.settings import SettingsError
from tablectl.rules.commands import Dice
from tablectl.rules.craps.definitions import (
    CountBeforeSeven,
    Counted,
    OneRoll,
    PointsMade,
    Race,
    SetBeforeSeven,
    Shape,
    Split,
    throws_of,
)
from tablectl.rules.craps.hand import TOTALS

MOST_PARTS = 12
MOST_TIMES = 40
HIGHEST_COUNT = 12
# Each is a total, or the two faces of one throw.
Listed = frozenset[int | Dice]


def _as_list(written: object) -> list[object]:
    return written if isinstance(written, list) else [written]


def _read_throw(written: object) -> int | Dice | None:
    text = str(written).strip()
    if faces := re.fullmatch(r"([1-6])\s*-\s*([1-6])", text):
        return tuple(sorted(map(int, faces.groups())))
    if re.fullmatch(r"[0-9]{1,2}", text) and int(text) in TOTALS:
        return int(text)
    return None


def _read_throws(written: object) -> Listed:
    throws = [_read_throw(each) for each in _as_list(written)]
    if not throws or None in throws:
        raise ValueError('must list totals from 2 to 12, or faces in quotes, such as [11, "3-3"]')
    if len(set(throws)) < len(throws):
        raise ValueError("must list each only once")
    return frozenset(throw for throw in throws if throw)


def _read_totals(written: object) -> frozenset[int]:
    listed = [_read_throw(each) for each in _as_list(written)]
    totals = frozenset(total for total in listed if isinstance(total, int) and total != 7)
    if not listed or len(totals) < len(listed):
        raise ValueError("must list different totals from 2 to 12, other than 7, such as [2, 12]")
    return totals


def _read_times(written: object) -> int:
    text = str(written).strip()
    if not re.fullmatch(r"[0-9]{1,2}", text) or not 1 <= int(text) <= MOST_TIMES:
        raise ValueError(f"must be a whole number from 1 to {MOST_TIMES}")
    return int(text)


def _read_parts(written: object) -> tuple[str, ...]:
    parts = _as_list(written)
    if not 2 <= len(parts) <= MOST_PARTS or not all(isinstance(part, str) for part in parts):
        raise ValueError(f'must list 2 to {MOST_PARTS} bets, such as ["two", "twelve"]')
    return tuple(str(part).strip().lower() for part in parts)


Throws = Annotated[Listed, PlainValidator(_read_throws)]
Totals = Annotated[frozenset[int], PlainValidator(_read_totals)]


def _throws(listed: Listed, other: Listed) -> tuple[Dice, ...]:
    """Faces come before their total, so that a hardway can win on "3-3" and lose on 6."""
    totals = (total for total in listed if isinstance(total, int))
    faces = {throw for throw in listed if isinstance(throw, tuple)}
    return tuple(sorted(faces | (set(throws_of(*totals)) - other)))


def _apart(where: str, wins: Listed, others: Listed) -> tuple[tuple[Dice, ...], tuple[Dice, ...]]:
    if wins & others:
        both = sorted(str(t) if isinstance(t, int) else f"{t[0]}-{t[1]}" for t in wins & others)
        raise SettingsError(f"{where}: has {', '.join(both)}, and so has wins; list each only once")
    winning = _throws(wins, others)
    if not winning:
        raise SettingsError(f"{where}: leaves no throw on which the bet wins")
    return winning, _throws(others, wins)


class ShapeSection(HouseSection):
    @abstractmethod
    def shape(self, where: str, pays_on: Mapping[int, Fraction]) -> Shape:
        """`where` is the bet's key in the file, for an error to name."""


class _OneRoll(ShapeSection):
    wins: Throws
    pushes: Throws = frozenset()

    def shape(self, where: str, pays_on: Mapping[int, Fraction]) -> Shape:
        return OneRoll(*_apart(f"{where}.pushes", self.wins, self.pushes))


class _Race(ShapeSection):
    wins: Throws
    loses: Throws

    def shape(self, where: str, pays_on: Mapping[int, Fraction]) -> Shape:
        wins, loses = _apart(f"{where}.loses", self.wins, self.loses)
        if not loses:
            raise SettingsError(f"{where}.wins: leaves no throw on which the bet loses")
        return Race(wins, loses)


class _Count(ShapeSection):
    totals: Totals
    times: Annotated[int, PlainValidator(_read_times)]

    def shape(self, where: str, pays_on: Mapping[int, Fraction]) -> Shape:
        return CountBeforeSeven(self.totals, self.times)


class _Set(ShapeSection):
    totals: Totals

    def shape(self, where: str, pays_on: Mapping[int, Fraction]) -> Shape:
        return SetBeforeSeven(self.totals)


class _Points(ShapeSection):
    counts: Annotated[Counted, one_of(Counted)]

    def shape(self, where: str, pays_on: Mapping[int, Fraction]) -> Shape:
        if not pays_on:
            raise SettingsError(f'{where}.pays_on: must be given, such as {{ 3 = "5:1" }}')
        return PointsMade(self.counts, up_to=max(pays_on))


class _Split(ShapeSection):
    parts: Annotated[tuple[str, ...], PlainValidator(_read_parts)]

    def shape(self, where: str, pays_on: Mapping[int, Fraction]) -> Shape:
        return Split(self.parts)


SHAPES: dict[str, type[ShapeSection]] = {
    "one roll": _OneRoll,
    "race": _Race,
    "count": _Count,
    "set": _Set,
    "points": _Points,
    "split": _Split,
}
