"""What all devices have in common."""

import logging
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from tablectl.table import games
from tablectl.table.readings import Reading
from tablectl.table.state import Table

News = TypeVar("News")
RETRY_S = 1.0
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Health:
    ok: bool
    detail: str


STARTING = Health(False, "starting")


@dataclass(frozen=True)
class Press:
    source: str
    key: str  # a face, or a word such as `confirm`
    at: float


class Device(ABC, Generic[News]):
    """A source of news that outlives any fault: it reports it, and tries again."""

    name: str

    def __init__(self) -> None:
        self._health = STARTING
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep_watching, name=self.name, daemon=True)
        self._deliver: Callable[[News], None]

    def start(self, deliver: Callable[[News], None]) -> None:
        self._deliver = deliver
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(5)

    def health(self) -> Health:
        return self._health

    def _keep_watching(self) -> None:
        while not self._stopping.is_set():
            try:
                self._watch()
                return
            except OSError as error:
                self._health = Health(False, str(error))
            except Exception as error:
                log.exception("%s failed, and will be started again", self.name)
                self._health = Health(False, f"failed: {error!r}")
            self._stopping.wait(RETRY_S)

    @abstractmethod
    def _watch(self) -> None:
        """Open the device and read it. Return when stopping or finished; raise to be retried."""


class Sensor(Device[Reading]):
    def __init__(self) -> None:
        super().__init__()
        self.moving = False  # whether it sees dice in the air
        self._dice_wanted, self._recorded = 2, ""
        self._enrolled: tuple[str, ...] = ()
        self._thrown_down_the_table = True

    def follow(self, table: Table) -> None:
        """Takes which dice to expect, how they are thrown, and which readings are on record."""
        self._dice_wanted, self._enrolled = games.dice_wanted(table.game), table.enrolled
        self._thrown_down_the_table = games.thrown_down_the_table(table.game)
        self._recorded = table.marks.get(self.name, "")
