"""Runs the bridge on the board's USB serial port. Copy this to the board as its main.py."""

import os
import select
import sys
import time

import bluetooth
import machine

from firmware_bridge import pixels
from firmware_bridge.bridge import Bridge
from firmware_bridge.radio import Radio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

WATCHDOG_MS = 5000
UPDATING_MS = 3_600_000
PAUSE_MS = 10
MOST_BYTES = 512


def serve() -> None:
    clock: Any = time  # MicroPython's `time` has tick functions that mypy does not know.
    radio = Radio(bluetooth, pixels.SERVICES)
    # An ESP32's random numbers are truly random only once its radio is on.
    bridge = Bridge(os.urandom(4).hex(), radio)
    watchdog = machine.WDT(timeout=WATCHDOG_MS)
    port = select.poll()
    port.register(sys.stdin, select.POLLIN)
    now = 0
    ticks = clock.ticks_ms()
    while True:
        received = b""
        while len(received) < MOST_BYTES and port.poll(0 if received else PAUSE_MS):
            received += sys.stdin.buffer.read(1)
        before = ticks
        ticks = clock.ticks_ms()
        now += clock.ticks_diff(ticks, before)  # Ticks wrap after some days, and `now` must not.
        sys.stdout.buffer.write(bridge.step(now, received))
        watchdog.feed()


if __name__ == "__main__":
    try:
        serve()
    except KeyboardInterrupt:
        # mpremote wants the prompt. The watchdog cannot be stopped, so it is given a long wait.
        machine.WDT(timeout=UPDATING_MS)
    except Exception as error:  # noqa: BLE001 - The host sees the restart, and tells the crew.
        print("restarting after", repr(error))
        time.sleep(1)
        machine.reset()
