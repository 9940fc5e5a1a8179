"""Expecting a device's fault by its code, so that no test depends on its words."""

from contextlib import contextmanager

import pytest

from tablectl.devices.errors import DeviceError


@contextmanager
def fails_with(code, **values):
    with pytest.raises(DeviceError) as raised:
        yield
    message = raised.value.message
    assert message.code == code
    assert values.items() <= dict(message.values).items()
