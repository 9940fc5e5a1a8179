"""The thread that every sensor and input is read on."""

import queue

import pytest

from tablectl.devices import device
from tablectl.devices.errors import DeviceError
from tablectl.health import STARTING, Health
from tablectl.language.message import Message, verbatim

STALLED = Message("health.stalled")


class FailsOnce(device.Device):
    name = "test"

    def __init__(self, error):
        super().__init__()
        self._errors = [error]

    def _watch(self, deliver):
        if self._errors:
            raise self._errors.pop()
        deliver(self.health())


@pytest.mark.parametrize(
    ("error", "detail"),
    [
        (DeviceError(STALLED), STALLED),
        (OSError("the system's words"), verbatim("the system's words")),
        (KeyError(1), Message("health.failed", error="KeyError(1)")),
    ],
)
def test_any_error_shows_in_its_health_and_it_is_opened_again(error, detail, stack, monkeypatch):
    monkeypatch.setattr(device, "RETRY_S", 0)
    delivered = queue.SimpleQueue()
    failing = FailsOnce(error)
    assert failing.health() == STARTING
    failing.start(delivered.put)
    stack.callback(failing.stop)
    assert delivered.get(timeout=40) == Health(False, detail)
