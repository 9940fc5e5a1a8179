"""The keypad's driver, reading key events from a named pipe."""

import fcntl
import os

import pytest

from tablectl.devices.inputs.keypad import EVENT, Keypad
from tests.support.programs import eventually

NUM_LOCK, SHIFT, THREE, FOUR, ENTER, LETTER = 69, 42, 81, 75, 96, 30
OVERRUN = EVENT.pack(0, 0, 0, 3, 0)


def tapped(*codes):
    """Each key's scan code, its going down and its coming up, with a report's end after each."""
    events = []
    for code in codes:
        for value in 1, 0:
            events += (4, 4, 0x70000), (1, code, value), (0, 0, 0)
    return b"".join(EVENT.pack(0, 0, *event) for event in events)


@pytest.mark.parametrize(
    ("sent", "keys"),
    [
        (tapped(NUM_LOCK, THREE, NUM_LOCK, NUM_LOCK, FOUR, NUM_LOCK), ["3", "4"]),
        (tapped(SHIFT, THREE, SHIFT, FOUR), ["3", "4"]),
        (tapped(THREE, LETTER, FOUR), ["3", "clear", "4"]),
        (tapped(THREE) + OVERRUN + tapped(FOUR), ["3", "clear", "4"]),
    ],
    ids=["num lock", "shift", "a stray key", "lost events"],
)
def test_only_keys_that_a_person_means_are_presses(sent, keys, tmp_path, stack, monkeypatch):
    monkeypatch.setattr(fcntl, "ioctl", lambda *_: 0)
    os.mkfifo(tmp_path / "keypad")
    pipe = os.open(tmp_path / "keypad", os.O_RDWR)
    stack.callback(os.close, pipe)
    keypad, presses = Keypad(tmp_path / "keypad"), []
    keypad.start(lambda press: presses.append(press.key))
    stack.callback(keypad.stop)
    os.write(pipe, sent + tapped(ENTER))
    eventually(lambda: "confirm" in presses)
    assert presses == [*keys, "confirm"]
