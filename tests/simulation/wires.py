"""What lies below the loop in the simulation: a disk and a network that misbehave, and lamps."""

import json
from collections import deque
from types import SimpleNamespace

from tablectl.controller.sent import SlowCheck
from tablectl.health import Health
from tablectl.journal.errors import JournalError
from tablectl.journal.store import Journal
from tablectl.language.message import verbatim

# Slow checks are done on the spot, and their results still come back through the inbox.
AT_ONCE = dict.fromkeys(SlowCheck, SimpleNamespace(submit=lambda work, *given: work(*given)))


class Crash(BaseException):
    """Nothing catches it, as nothing catches SIGKILL."""


class Disk(Journal):
    """A real journal. Only the process crashes here, so nothing need reach the platter."""

    def __init__(self, path, world):
        super().__init__(path)
        self._db.execute("PRAGMA synchronous = OFF")
        self._world = world

    def append_all(self, events, command=None):
        self._world.maybe_crash()
        if self._world.disk_full:
            raise JournalError("the disk is full")
        super().append_all(events, command)
        try:
            for event, _ in events:
                self._world.committed(event, command)
        except AssertionError as error:
            raise Crash(error) from None  # or the loop would take it for one bad command
        self._world.maybe_crash()


class Connection:
    """In order, as TCP is. What it still holds when it breaks is lost."""

    def __init__(self, world):
        self._world, self.unsent, self.unacknowledged = world, deque(), deque()
        self.dead = False  # and neither end knows yet

    def publish(self, topic, value, **_):
        self._world.maybe_crash()
        receipt = SimpleNamespace(acknowledged=False)
        self.unsent.append((topic.split("/", 2)[2], value, receipt))
        self._world.sent(topic.split("/")[2], value)
        return receipt

    def publish_text(self, topic, text, **_):
        return self.publish(topic, json.loads(text))


class Link:
    broker, trouble, connection = "simulated", "the broker is away", None

    def __init__(self, on_message, _on_change):
        self.on_message = on_message


class Lamps:
    health = Health(True, verbatim("simulated"))

    def __init__(self):
        self.signals, self.levels = {}, {}

    def show(self, signals):
        self.signals = signals
