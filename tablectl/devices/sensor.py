"""What all devices have in common."""

import logging
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

from tablectl.table.readings import Reading

RETRY_S = 1.0
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Health:
    ok: bool
    detail: str


STARTING = Health(False, "starting")


class Sensor(ABC):
    """A source of readings that outlives any fault: it reports it, and tries again."""

    name: str

    def __init__(self) -> None:
        self.moving = False  # whether it sees dice in the air
        self._health = STARTING
        self._dice_wanted = 2
        self._recorded = ""
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep_watching, name=self.name, daemon=True)
        self._deliver: Callable[[Reading], None]

    def start(self, deliver: Callable[[Reading], None]) -> None:
        self._deliver = deliver
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(5)

    def follow(self, dice_wanted: int, marks: dict[str, str]) -> None:
        """Takes from the table how many dice to expect, and which readings are on record."""
        self._dice_wanted, self._recorded = dice_wanted, marks.get(self.name, "")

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
            finally:
                self.moving = False
            self._stopping.wait(RETRY_S)

    @abstractmethod
    def _watch(self) -> None:
        """Open the device and read it. Return when stopping or finished; raise to be retried."""
