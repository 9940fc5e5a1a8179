"""The table's topics. They are a public interface: add to them, and change none."""

import re
from dataclasses import dataclass

# A table's or station's name is one level of a topic, so it can hold no wildcard and no slash.
NAME = re.compile(r"\w[\w .-]{0,63}")
NAME_RULE = "1 to 64 letters, digits, spaces, dots, dashes or underscores"
# Any web page can reach the embedded broker's WebSocket. Its clients all have this username, and
# may read only these topics, which hold no PIN and no picture.
PAGES_ACCOUNT = "websocket"
PAGES_MAY_READ = re.compile(r"tablectl/[^/]+/(status|state|layout|event|head|lamps)")


@dataclass(frozen=True)
class Topics:
    table: str

    def __call__(self, *levels: str) -> str:
        """Builds a topic, as in `topics("state")` or `topics("command", station)`."""
        return "/".join(("tablectl", self.table, *levels))
