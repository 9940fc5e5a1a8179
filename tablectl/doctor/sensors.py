"""Checks of the cameras, the bridge and the dice."""

from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice

import numpy as np

from tablectl.devices.capture import Frames
from tablectl.devices.sensor import STARTING
from tablectl.devices.serial_dice import SerialDice, trouble_with
from tablectl.doctor.finding import Finding, judged
from tablectl.table.state import Table
from tablectl.vision.frames import DamagedFrame
from tablectl.vision.profile import Profile
from tablectl.vision.recogniser import Recogniser
from tablectl.vision.view_check import light_fault
from tablectl.waiting import wait_for
from tablectl_calibration.camera.checks import FASTER, LEAST_FPS

FRAMES = 15
BRIDGE_S = 6.0
DICE_S = 8.0  # opening the port restarts a bridge, which must then find them again
ROUND_S = 2.0  # for the heartbeats to have named every die


def camera(
    part: str, stream: Callable[[], Frames], profile: Callable[[], Profile], live: bool
) -> Iterator[Finding]:
    try:
        with closing(stream()) as frames:
            times, taken = zip(*islice(frames, FRAMES), strict=True)
        picture = taken[-1].whole()
    except (OSError, DamagedFrame) as error:
        yield judged(part, False, str(error), f"check its cable, and [{part}] in the config")
        return
    fps = (len(times) - 1) / max(float(np.ptp(times)), 1e-3)
    size = f"{picture.shape[1]}×{picture.shape[0]}"
    yield judged(part, fps >= LEAST_FPS or not live, f"{size} at {fps:.0f} frames a second", FASTER)
    try:
        known = profile()
    except OSError as error:
        yield judged(part, False, str(error))
        return
    if misfit := known.misfit(taken[-1].size):
        yield judged(part, False, misfit, "calibrate again at this size")
    elif fault := light_fault(picture) or Recogniser(known).view_fault(picture):
        yield judged(part, False, fault.value)
    elif known.empty is None:
        yield Finding(part, "note", "it has no profile; tablectl calibrate makes one")
    else:
        yield judged(part, True, "the view is as it was calibrated")


def bridge_and_dice(serial: SerialDice, table: Table) -> Iterator[Finding]:
    """Throws that the bridge holds stay there for the service, since none is recorded here."""
    serial.follow(table)
    serial.start(lambda _: None)
    try:
        wait_for(
            lambda: serial.bridge_health.ok or "plugged" in serial.bridge_health.detail, BRIDGE_S
        )
        health = serial.bridge_health
        remedy = "check its cable and firmware, serial.port, and the dialout group"
        yield judged(
            "bridge", health.ok, "no answer" if health == STARTING else health.detail, remedy
        )
        if health.ok:
            wait_for(lambda: False, ROUND_S)
            wait_for(
                lambda: all(
                    d.state == "linked" for n, d in serial.dice.items() if n in table.enrolled
                ),
                DICE_S,
            )
            yield from _dice(serial, table)
    finally:
        serial.stop()


def _dice(serial: SerialDice, table: Table) -> Iterator[Finding]:
    dice = serial.dice
    in_use = table.enrolled or [name for name, die in dice.items() if die.state == "linked"]
    if not in_use and not serial.health().ok:
        near = f"in reach are {', '.join(dice)}" if dice else "none is in reach"
        yield judged(
            "dice",
            False,
            f"none is enrolled, and {near}",
            "start the service, and run tablectl enrol",
        )
    elif not dice:
        yield Finding("dice", "note", "this bridge does not tell of its dice or their batteries")
        return
    elif len(in_use) == 1:
        yield judged("dice", False, "only one is enrolled", "add its fellow with tablectl enrol")
    for name in in_use:
        if (die := dice.get(name)) is None:
            yield judged("dice", False, f"the bridge does not know die {name}", "check the id")
        else:
            trouble = trouble_with(die)
            battery = "" if die.battery is None else f", with {die.battery}% of its battery"
            yield judged("dice", not trouble, f"die {name} {trouble or f'is connected{battery}'}")
