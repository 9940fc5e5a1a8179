"""The check of the buttons or the keypad, which needs someone at the table to press them."""

from collections.abc import Callable, Iterator, Sequence

from tablectl.devices.sensor import Input, Press
from tablectl.doctor.finding import Finding, failed, passed, passed_if
from tablectl.health import STARTING
from tablectl.language.catalogue import say
from tablectl.waiting import wait_for

PRESS_S = 15.0
OPENING_S = 2.0
Tell = Callable[[str], object]


def check_input(device: Input, keys: Sequence[str], tell: Tell | None) -> Iterator[Finding]:
    presses: list[Press] = []
    device.start(presses.append)
    try:
        wait_for(lambda: device.health() != STARTING, OPENING_S)
        health = device.health()
        if health == STARTING:
            problem = "a button is down, or its wire is shorted"
            yield failed(device.name, problem, "it should close only while pressed")
            return
        yield passed_if(health.ok, device.name, say(health.detail))
        if not (tell and health.ok):
            return
        for key in keys:
            presses.clear()
            tell(f"  Press {key} on the {device.name}.")
            wait_for(lambda: presses, PRESS_S)
            yield _check_press(device.name, key, presses)
    finally:
        device.stop()


def _check_press(part: str, key: str, presses: Sequence[Press]) -> Finding:
    if not presses:
        remedy = "check its wires, and its place in the config"
        return failed(part, f"nothing came from {key}", remedy)
    if presses[0].key != key:
        return failed(part, f"{key} came as {presses[0].key}", "swap their pins")
    return passed(part, f"{key} works")
