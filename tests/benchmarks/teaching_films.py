"""Plays taught dice through films with physics: python -m tests.benchmarks.teaching_films --help.

Each film is also played with ordinary dice and no lesson, to show what the detector can do at best.
"""

from collections import Counter
from dataclasses import replace
from unittest.mock import patch

import click
import cv2
import numpy as np

from tablectl.vision.detector import ThrowDetector
from tablectl.vision.pictures.frames import JpegFrame, PlainFrame
from tablectl.vision.reading.recogniser import Recogniser
from tablectl.vision.teaching.examples import LabelledThrow
from tablectl.vision.teaching.lesson import Teaching
from tablectl.vision.teaching.trial import try_teaching
from tablectl.vision.view.profile import Profile
from tablectl_calibration.films import film as films
from tablectl_calibration.films.pieces import DIE_EDGE, lying_flat, upper_face
from tablectl_calibration.films.render import Renderer
from tablectl_calibration.films.scene import TableKind, any_scene
from tablectl_calibration.films.scoring import DetectorAnswer, judge
from tests.benchmarks.teaching import TAUGHT_THROWS
from tests.support.dice_styles import FAMILIES, styled

ACTS = {
    TableKind.CRAPS: [
        "lobbed",
        "placed",
        "late-bet",
        "pushed",
        "cocked",
        "tossed-chips",
        "tossed-bet",
    ],
    TableKind.TRAY: [
        "tossed-in",
        "placed",
        "rolled",
        "pushed",
        "dropped",
        "tossed-chips",
        "uncovered",
    ],
}


def film_of(seed, kind, acts, family=None):
    def scene(*given):
        usual = any_scene(*given)
        finish = styled(usual.finish, family, seed) if family else usual.finish
        return replace(usual, finish=finish, dice=2)

    with patch.object(films, "any_scene", scene):
        return films.Film(seed, acts, kind)


def examples(seed, kind, family):
    """The dice are laid and not thrown, since the physics of sixty throws takes minutes."""
    film = film_of(seed, kind, [], family)
    stage = film.stage
    world = stage.world
    renderer = Renderer(stage, film.empty, stage.rng)
    for number in range(TAUGHT_THROWS):
        for die in stage.dice:
            place = stage.clear_spot(1.2 * DIE_EDGE) + (0, 0, DIE_EDGE / 2)
            pose = np.concatenate([place, lying_flat(stage.rng, stage.rng.uniform(0, 7))])
            world.launch(die, world.now, pose, np.zeros(6))
            stage.wait(0.1)
        faces = tuple(sorted(upper_face(world.poses[die])[0] for die in stage.dice))
        yield LabelledThrow(2 * number + 2, as_jpeg(renderer.frame(world.now)), faces)


def as_jpeg(picture):
    return JpegFrame(PlainFrame(picture).jpeg())


def verdicts(film, profile):
    detector = ThrowDetector(Recogniser(profile))
    answers = []
    for at, picture in film.frames():
        if throw := detector.watch(at, as_jpeg(picture), 2, film.scene.side):
            answers.append(DetectorAnswer(at, throw.sighting.faces, sure=not throw.sighting.doubt))
    return [str(verdict) for verdict, _ in judge(film.labels, answers)]


@click.command()
@click.argument("first", type=click.IntRange(0), default=102)
@click.argument("count", type=click.IntRange(1), default=2)
def main(first, count):
    """Play COUNT films from the seed FIRST. They are a craps end and a tray by turns."""
    cv2.setNumThreads(0)
    totals = {"taught": Counter(), "ordinary": Counter()}
    for seed in range(first, first + count):
        kind = list(ACTS)[seed % 2]
        family = list(FAMILIES)[(seed - first) % len(FAMILIES)]
        trial = try_teaching(list(examples(seed, kind, family)), Profile())
        print(seed, kind, family, trial.verdict, trial.before, trial.after, flush=True)
        taught = Profile(teaching=Teaching(trial.lesson))
        for name, dice, profile in ("taught", family, taught), ("ordinary", None, Profile()):
            results = verdicts(film_of(seed, kind, ACTS[kind], dice), profile)
            print(f"  {name}:", ", ".join(results), flush=True)
            totals[name].update(results)
    for name, total in totals.items():
        print(f"In all, {name}:", dict(total))


if __name__ == "__main__":
    main()
