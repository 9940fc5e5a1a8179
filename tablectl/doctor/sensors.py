"""Checks of the cameras, the bridge, the dice and any other sensor."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from itertools import islice

from tablectl.calibration.checks import FASTER
from tablectl.devices.cameras.capture import Frames
from tablectl.devices.cameras.read_back import LEAST_FPS, Mismatch
from tablectl.devices.dice.serial_dice import SerialDice, dice_in_use
from tablectl.devices.sensor import Sensor
from tablectl.doctor.faces import check_faces
from tablectl.doctor.finding import Finding, failed, note, passed, passed_if
from tablectl.doctor.inputs import Tell
from tablectl.doctor.lamps import Ask
from tablectl.health import STARTING
from tablectl.language.catalogue import say
from tablectl.table.throws.readings import ElectronicDie, Expected, Reading
from tablectl.vision.pictures.frames import DamagedFrame, size_of
from tablectl.vision.pictures.picture import Picture
from tablectl.vision.reading.recogniser import Recogniser
from tablectl.vision.view.profile import Profile
from tablectl.vision.view.view_check import light_fault
from tablectl.waiting import wait_for

FRAMES = 15
OPENING_S = 6.0
DICE_S = 8.0  # Opening the port restarts a bridge, which must then find its dice again.
HEARTBEATS_S = 2.0  # The bridge's heartbeats name every die within this time.
LAST_THROW_S = 10.0  # The last turn of a die is over within this time.


def check_camera(
    part: str, open_frames: Callable[[], Frames], load_profile: Callable[[], Profile], live: bool
) -> Iterator[Finding]:
    remedy = f"check its cable, and [{part}] in the config"
    try:
        with closing(open_frames()) as frames:
            times, taken = zip(*islice(frames, FRAMES), strict=True)
        picture = taken[-1].whole()
    except OSError as error:
        yield failed(part, str(error), remedy)
        return
    except DamagedFrame as damage:
        yield failed(part, say(damage.message), remedy)
        return
    fps = (len(times) - 1) / max(max(times) - min(times), 1e-3)
    width, height = size_of(picture)
    detail = f"{width}×{height} at {fps:.0f} frames a second"
    yield passed_if(fps >= LEAST_FPS or not live, part, detail, FASTER)
    yield _check_view(part, picture, load_profile)


def finding_of(part: str, difference: Mismatch) -> Finding:
    if difference.spoils_reading:
        return failed(part, say(difference.detail), FASTER)
    return note(part, say(difference.detail))


def _check_view(part: str, picture: Picture, load_profile: Callable[[], Profile]) -> Finding:
    try:
        profile = load_profile()
    except OSError as error:
        return failed(part, str(error))
    if problem := profile.size_mismatch(size_of(picture)):
        return failed(part, say(problem), "calibrate again at this size")
    if fault := light_fault(picture) or Recogniser(profile).view_fault(picture):
        return failed(part, say(fault.value))
    if profile.empty is None:
        return note(part, "its view has not been calibrated; tablectl calibrate does that")
    return passed(part, "the view is as it was calibrated")


def check_health(sensor: Sensor, expected: Expected) -> Finding:
    """A sensor that has no check of its own is started, and asked how it is."""
    sensor.expect(expected)
    sensor.start(lambda _: None)
    try:
        wait_for(lambda: sensor.health() != STARTING, OPENING_S)
        health = sensor.health()
    finally:
        sensor.stop()
    return passed_if(health.ok, sensor.name, say(health.detail))


def check_bridge_and_dice(
    serial: SerialDice, expected: Expected, ask: Ask | None, tell: Tell | None
) -> Iterator[Finding]:
    """Throws that the bridge holds stay there for the service, since none is recorded here."""
    throws: list[Reading] = []
    serial.expect(expected)
    serial.start(throws.append)
    try:
        wait_for(lambda: serial.bridge_health.ok or serial.port_has_failed, OPENING_S)
        health = serial.bridge_health
        detail = "no answer" if health == STARTING else say(health.detail)
        remedy = "check its cable and firmware, serial.port, and the dialout group"
        yield passed_if(health.ok, "bridge", detail, remedy)
        if health.ok:
            time.sleep(HEARTBEATS_S)
            wait_for(lambda: _all_linked(serial.electronic_dice(), expected.enrolled), DICE_S)
            yield from _check_dice(serial, expected.enrolled)
        if health.ok and ask and tell:
            holds_real_throws = bool(throws)
            in_use = dice_in_use(serial.electronic_dice(), expected.enrolled)
            yield from check_faces(serial, in_use, ask, tell)
            if serial.moved_at and not holds_real_throws:
                _discard(throws, serial, expected)
    finally:
        serial.stop()


def _discard(throws: list[Reading], serial: SerialDice, expected: Expected) -> None:
    """Turning the dice looks like throwing them, and the crew should not be asked about that."""

    def all_let_go() -> bool:
        if throws:
            serial.expect(replace(expected, resume_points=throws[-1].resume_points))
        return not serial.bridge_holds_reports

    wait_for(all_let_go, LAST_THROW_S)


def _all_linked(dice: Mapping[str, ElectronicDie], enrolled: tuple[str, ...]) -> bool:
    return all(die.state not in ("near", "away") for name, die in dice.items() if name in enrolled)


def _check_dice(serial: SerialDice, enrolled: tuple[str, ...]) -> Iterator[Finding]:
    dice = serial.electronic_dice()
    in_use = dice_in_use(dice, enrolled)
    if not in_use and not serial.health().ok:
        near = f"in reach are {', '.join(dice)}" if dice else "none is in reach"
        remedy = "start the service, and run tablectl enrol"
        yield failed("dice", f"none is enrolled, and {near}", remedy)
    elif not dice:
        yield note("dice", "this bridge does not tell of its dice or their batteries")
        return
    elif len(in_use) == 1:
        yield failed("dice", "only one is enrolled", "add its fellow with tablectl enrol")
    for name in in_use:
        yield _check_die(serial, name, dice.get(name))


def _check_die(serial: SerialDice, name: str, die: ElectronicDie | None) -> Finding:
    if die is None:
        return failed("dice", f"the bridge does not know die {name}", "check the id")
    if trouble := serial.trouble_with(name, die):
        return failed("dice", say(trouble))
    state = {"spare": "in reach", "asleep": "asleep"}.get(die.state, "connected")
    if die.battery is None:
        return passed("dice", f"die {name} is {state}")
    return passed("dice", f"die {name} is {state}, with {die.battery}% of its battery")
