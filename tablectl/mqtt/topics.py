"""The table's topics. They are a public interface: add to them, and change none."""

import re
from dataclasses import dataclass

NAME = re.compile(r"\w[\w .-]{0,63}")  # of a table or station; never a wildcard or a second level
NAME_RULE = "1 to 64 letters, digits, spaces, dots, dashes or underscores"


@dataclass(frozen=True)
class Topics:
    table: str

    def __call__(self, *levels: str) -> str:
        """One level such as `state`; or `command` or `reply`, and a station."""
        return "/".join(("tablectl", self.table, *levels))
