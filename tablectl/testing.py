"""A pytest plugin for people who write their own displays. See docs/testing.md.

`simulated_table` and the class `SimulatedTable` are public. No other Python here is.
"""

import json
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import pytest

from tablectl.config.config_file import Config, overridden
from tablectl.config.simulated import with_simulated_devices
from tablectl.mqtt.embedded import embedded_broker
from tablectl.mqtt.sender import sender
from tablectl.mqtt.topics import Topics
from tablectl.service import assemble
from tablectl.service.loop import TableLoop
from tablectl.sim.hardware import SimulatedHardware
from tablectl.table.events import Event
from tablectl.waiting import wait_for
from tablectl.wire.codec import to_text

__all__ = ["SimulatedTable", "simulated_table"]
_PATIENCE_S = 30


class SimulatedTable:
    """The real service and a real broker on loopback, with simulated electronic dice."""

    def __init__(self, folder: Path, stack: ExitStack) -> None:
        broker = stack.enter_context(embedded_broker(0))
        self.host = broker.host
        self.port = broker.port
        self.name = "table1"
        self._hardware = stack.enter_context(SimulatedHardware(0))
        config = overridden(Config(table=self.name), broker=str(broker), data=str(folder))
        self._events: list[Event] = []
        self._start(with_simulated_devices(config, ("serial",)), stack)
        self._sender = stack.enter_context(sender(broker, Topics(self.name), "test"))
        self.state()

    def _start(self, config: Config, stack: ExitStack) -> None:
        started = Future[TableLoop]()

        def serve() -> None:
            # A journal can be used only on the thread that opened it.
            with assemble.table(config, self._hardware, self._events.append) as loop:
                started.set_result(loop)
                loop.run()

        thread = threading.Thread(target=serve, name="table", daemon=True)
        thread.start()
        loop = started.result(_PATIENCE_S)
        stack.callback(thread.join)
        stack.callback(loop.stop)
        _until(lambda: all(sensor.health().ok for sensor in loop.parts.sensors))

    def topic(self, *levels: str) -> str:
        """`topic("state")` is tablectl/table1/state."""
        return Topics(self.name)(*levels)

    def send(self, cmd: str, **fields: object) -> dict[str, Any]:
        """Sends a command as a station would, and gives its reply."""
        return self._sender.send({"cmd": cmd, **fields}, _PATIENCE_S)

    def state(self) -> dict[str, Any]:
        state: dict[str, Any] = self.send("events", after=2**53)["state"]
        return state

    def throw(self, *faces: int, cocked: bool = False) -> dict[str, Any]:
        """Throws the dice, and gives the event that comes of it: a proposal, as a rule."""
        if not faces or len(faces) > 6 or not set(faces) <= {1, 2, 3, 4, 5, 6}:
            raise ValueError(f"a throw is up to six faces from 1 to 6, not {faces}")
        before = len(self._events)
        self._hardware.bridge.throw(faces, cocked=cocked)
        _until(lambda: len(self._events) > before)
        event: dict[str, Any] = json.loads(to_text(self._events[before]))
        return event


def _until(condition: Callable[[], bool]) -> None:
    if not wait_for(condition, _PATIENCE_S):
        raise TimeoutError("the simulated table did not answer")


@pytest.fixture
def simulated_table(tmp_path_factory: pytest.TempPathFactory) -> Iterator[SimulatedTable]:
    """A new craps table, by the european rules, on which each throw waits to be confirmed."""
    with ExitStack() as stack:
        yield SimulatedTable(tmp_path_factory.mktemp("table"), stack)
