"""Checks of the lamps and the buttons, which need someone at the table to look and to press."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager

from tablectl.devices.lamps.panel import Lamps
from tablectl.devices.sensor import STARTING, Device, Press
from tablectl.doctor.finding import Finding, judged
from tablectl.table.showing.signals import POINT
from tablectl.waiting import wait_for

PRESS_S = 15.0
OPENING_S = 2.0
Ask = Callable[[str], bool]


def lamps(panel: Lamps, ask: Ask | None) -> Iterator[Finding]:
    with closing(panel):
        panel.show({})
        yield judged("lamps", panel.health.ok, panel.health.detail)
        if not (ask and panel.health.ok):
            return
        wrong = []
        for number, lamp in enumerate(panel.names, 1):
            with _lit(panel, lamp):
                if not ask(f"  {number} of {len(panel.names)}: is {lamp} lit, and nothing else?"):
                    wrong.append(lamp)
    remedy = "check the supply and the common ground, and the wiring against tablectl lamps"
    detail = f"wrong: {', '.join(wrong)}" if wrong else "each one lights by its name"
    yield judged("lamps", not wrong, detail, remedy)


@contextmanager
def _lit(panel: Lamps, lamp: str) -> Iterator[None]:
    """Kept alight for as long as the answer takes."""
    answered = threading.Event()

    def tend() -> None:
        while not answered.wait(1):
            panel.show({lamp: POINT})

    panel.show({lamp: POINT})
    tending = threading.Thread(target=tend, daemon=True)
    tending.start()
    try:
        yield
    finally:
        answered.set()
        tending.join()


def keys(
    device: Device[Press], names: Sequence[str], say: Callable[[str], object] | None
) -> Iterator[Finding]:
    presses: list[Press] = []
    device.start(presses.append)
    try:
        wait_for(lambda: device.health() != STARTING, OPENING_S)
        health = device.health()
        held = "a button is down, or its wire is shorted; it should close only while pressed"
        yield judged(device.name, health.ok, held if health == STARTING else health.detail)
        for name in names if health.ok else ():
            if not say:
                return
            presses.clear()
            say(f"  Press {name} on the {device.name}.")
            if not wait_for(lambda: presses, PRESS_S):
                remedy = "check its wires, and its place in the config"
                yield judged(device.name, False, f"nothing came from {name}", remedy)
            else:
                came = presses[0].key
                detail = f"{name} works" if came == name else f"{name} came as {came}"
                yield judged(device.name, came == name, detail, "swap their pins")
    finally:
        device.stop()
