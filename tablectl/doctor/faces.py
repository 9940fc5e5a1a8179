"""The check of each electronic die's faces, which an update of its firmware can swap."""

import math
import time
from collections.abc import Collection, Iterator

from tablectl.devices.dice.serial_dice import SerialDice
from tablectl.devices.dice.serial_throws import FACES, UNKNOWN_FACE
from tablectl.doctor.finding import Finding, failed, note, passed
from tablectl.doctor.inputs import Tell
from tablectl.doctor.lamps import Ask
from tablectl.waiting import wait_for

SHAKE_S = 15.0
REST_S = 3.0  # A die reports that it has stopped well within this time.
LOOK_EVERY_S = 0.02
RECALIBRATE = "take it out of play until the maker's app has calibrated it"


def check_faces(
    serial: SerialDice, names: Collection[str], ask: Ask, tell: Tell
) -> Iterator[Finding]:
    """Dice do not show their ids, so each is known by being shaken."""
    unchecked = set(names)
    while unchecked and ask(f"  Check the faces of a die? There are {len(unchecked)} to do."):
        asked_at = time.monotonic()
        tell("  Shake one that you have not checked, and leave the others still.")
        name = _shaken_die(serial, unchecked, asked_at)
        if name is None:
            yield failed("dice", "no die was heard to move", "wake it, and bring it nearer")
            break
        unchecked.remove(name)
        yield _check_die(serial, name, ask)
    if unchecked:
        yield note("dice", f"the faces of {', '.join(sorted(unchecked))} were not checked")


def _shaken_die(serial: SerialDice, names: Collection[str], since: float) -> str | None:
    """It must also have a link, since only then does the bridge give its face."""
    deadline = time.monotonic() + SHAKE_S
    while time.monotonic() < deadline:
        for name, die in serial.electronic_dice().items():
            moved = serial.moved_at.get(name, -math.inf) >= since
            if name in names and moved and die.state == "linked":
                return name
        time.sleep(LOOK_EVERY_S)
    return None


def _check_die(serial: SerialDice, name: str, ask: Ask) -> Finding:
    wrong = []
    for face in FACES:
        if not ask(f"  Set die {name} down with {face} on top. Is it there?"):
            return note("dice", f"the faces of {name} were not all checked")
        shown = _face_shown(serial, name, face)
        if shown != face:
            wrong.append(f"{face} as {shown or 'nothing'}")
    if wrong:
        return failed("dice", f"die {name} reports {', '.join(wrong)}", RECALIBRATE)
    return passed("dice", f"die {name} reports all six faces rightly")


def _face_shown(serial: SerialDice, name: str, expected: int) -> int:
    wait_for(lambda: serial.faces.get(name) == expected, REST_S)
    return serial.faces.get(name, UNKNOWN_FACE)
