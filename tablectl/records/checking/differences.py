"""Where two JSON values differ. Each field is named by its path in the journal."""

import json
from typing import NamedTuple


class FieldDifference(NamedTuple):
    field: str
    recorded: object
    now: object

    def __str__(self) -> str:
        recorded = json.dumps(self.recorded)
        now = json.dumps(self.now)
        return f"{self.field} is recorded as {recorded}, and would now be {now}"


def compare(path: str, recorded: object, now: object) -> list[FieldDifference]:
    """This goes as far inside the two values as their parts can be paired."""
    if recorded == now:
        return []
    found = []
    if isinstance(recorded, dict) and isinstance(now, dict):
        for key in recorded | now:
            found += compare(f"{path}.{key}", recorded.get(key), now.get(key))
    elif isinstance(recorded, list) and isinstance(now, list) and _rows_pair_up(recorded, now):
        for index, row in enumerate(recorded):
            found += compare(f"{path}[{index}]", row, now[index])
    else:
        found.append(FieldDifference(path, recorded, now))
    return found


def _rows_pair_up(recorded: list[object], now: list[object]) -> bool:
    """A list of plain values, such as the dice, is easier to read whole."""
    return len(recorded) == len(now) and isinstance(now[0], dict)
