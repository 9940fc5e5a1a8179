"""What happened in a film, as measured from its physics."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from tablectl.sim.paint import Floats
from tablectl.vision.following.path import LONG_SLIDE
from tablectl_calibration.films.pieces import DIE_EDGE, upper_face
from tablectl_calibration.films.stage import UP, FilmStage
from tablectl_calibration.films.world import STORE_Y, TICK_S

COCKED_DEGREES = 5  # A die that leans on a single chip tilts by about 10.
AT_REST_WITHIN = 0.0005  # A die is at rest within this many metres of where it ends.


class Case(StrEnum):
    THROW = "throw"
    COCKED = "cocked"
    ONE_DIE = "one-die"  # Some of the dice are not wholly in view.
    SLID = "slid"  # One die kept the same face up all the way.
    HANDLING = "handling"


@dataclass(frozen=True)
class FilmLabel:
    act: str
    case: Case
    from_s: float
    rest_s: float  # The dice come to rest at this time, or the handling ends.
    faces: tuple[int, ...] = ()  # They are in rising order, and include any that are out of view.
    tilt: float = 0.0  # The most cocked die leans by this many degrees.
    # The dice that are in view lie at these places in the picture.
    centres: tuple[tuple[float, float], ...] = ()
    from_mirror: float = 0.0  # The nearest die is so many metres from the wall that may be one.


def measure_throw(stage: FilmStage, act: str, start: float) -> FilmLabel:
    """The label of the dice as they now lie."""
    faces, tilts = zip(*(upper_face(stage.world.poses[die]) for die in stage.dice), strict=True)
    seen = [stage.position(die) for die in stage.dice if _in_view(stage, die)]
    case = Case.COCKED if max(tilts) > COCKED_DEGREES else Case.THROW
    if any(_never_turned_over(stage, die, start) for die in stage.dice):
        case = Case.SLID
    if len(seen) < len(stage.dice):
        case = Case.ONE_DIE
    centres = tuple((x, y) for x, y in (stage.scene.camera.project(at).tolist() for at in seen))
    rest = rest_time(stage, start)
    from_mirror = stage.scene.table.width / 2 - max(stage.position(die)[1] for die in stage.dice)
    return FilmLabel(act, case, start, rest, tuple(sorted(faces)), max(tilts), centres, from_mirror)


def _never_turned_over(stage: FilmStage, die: int, since: float) -> bool:
    """Whether it crossed the table on one face. One that is dropped may land on one, too."""
    poses = stage.world.history([die], since)[::10, 0]
    poses = poses[poses[:, 1] < STORE_Y / 2]
    is_far = np.ptp(poses[:, 0]) > LONG_SLIDE * DIE_EDGE
    return bool(is_far) and len({upper_face(pose)[0] for pose in poses}) == 1


def rest_time(stage: FilmStage, since: float) -> float:
    """The last moment at which a die was not yet where it now is."""
    history = stage.world.history(stage.dice, since)
    change = history - history[-1]
    # A small change in a quaternion is half of the angle turned.
    shift = np.linalg.norm(change[..., :3], axis=2)
    shift += np.linalg.norm(change[..., 3:], axis=2) * DIE_EDGE
    unsettled = np.flatnonzero(shift.max(1) > AT_REST_WITHIN)
    return stage.world.now - TICK_S * (len(history) - 2 - int(unsettled.max(initial=0)))


def _in_view(stage: FilmStage, die: int) -> bool:
    """Whether all of the die is in the picture, with no wall or piece in front of its top."""
    camera = stage.scene.camera
    centre = stage.position(die)
    inside = camera.sees(centre, 0.8 * DIE_EDGE) and stage.scene.table.room_at(centre) > 0
    top = centre + UP * 0.45 * DIE_EDGE
    return bool(inside) and stage.world.first_seen(camera.position, top) == die


def covered(stage: FilmStage, label: FilmLabel, at: float) -> bool:
    """Whether a limb hides any part of the dice, once they have come to rest."""
    camera = stage.scene.camera
    die_radius = 0.75 * DIE_EDGE * camera.focal_length / camera.position[2]
    parts = [part for limb in stage.limbs if limb.start <= at <= limb.end for part in limb.rods(at)]
    for part in parts:
        ends = camera.project(part.ends)
        radii = (part.radii * camera.focal_length / camera.depth(part.ends)).max(1)
        for centre in label.centres:
            if (_distances(np.array(centre), ends) < radii + die_radius).any():
                return True
    return False


def _distances(point: Floats, segments: Floats) -> Floats:
    start, span = segments[:, 0], segments[:, 1] - segments[:, 0]
    share = ((point - start) * span).sum(1) / np.maximum((span * span).sum(1), 1e-9)
    nearest = start + span * np.clip(share, 0, 1)[:, None]
    return np.asarray(np.linalg.norm(point - nearest, axis=1))
