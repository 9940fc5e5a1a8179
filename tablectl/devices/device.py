"""The thread that reads a device, and opens it again after any fault."""

import logging
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic, TypeVar

from tablectl.devices.errors import message_of
from tablectl.health import STARTING, Health
from tablectl.language.message import Message

Delivered = TypeVar("Delivered")
RETRY_S = 1.0
LONGEST_STOP_S = 5.0
log = logging.getLogger(__name__)


class Device(ABC, Generic[Delivered]):
    """Gives a sensor or an input its `start`, `stop` and `health`. A subclass writes `_watch`."""

    name: str

    def __init__(self) -> None:
        self._health = STARTING
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self, deliver: Callable[[Delivered], None]) -> None:
        self._thread = threading.Thread(
            target=self._keep_watching, args=(deliver,), name=self.name, daemon=True
        )
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread:
            self._thread.join(LONGEST_STOP_S)

    def health(self) -> Health:
        return self._health

    def _keep_watching(self, deliver: Callable[[Delivered], None]) -> None:
        while not self._stopping.is_set():
            try:
                self._watch(deliver)
                return
            except OSError as error:
                self._health = Health(False, message_of(error))
            except Exception as error:
                log.exception("%s failed, and will be started again", self.name)
                self._health = Health(False, Message("health.failed", error=repr(error)))
            self._stopping.wait(RETRY_S)

    @abstractmethod
    def _watch(self, deliver: Callable[[Delivered], None]) -> None:
        """Opens the device, reads it and keeps `_health` true, until `_stopping` is set.

        If it raises, the error shows in the device's health and it is called again.
        """
