"""Teaches strange dice, and scores the result: python -m tests.benchmarks.teaching --help."""

import resource
import time
from collections import Counter
from dataclasses import replace
from itertools import chain

import click
import cv2
import numpy as np

from tablectl.sim.finish import Finish
from tablectl.sim.stage import FPS
from tablectl.vision.detector import ThrowDetector
from tablectl.vision.pictures.frames import JpegFrame
from tablectl.vision.reading.annotate import jpeg
from tablectl.vision.reading.recogniser import Recogniser
from tablectl.vision.teaching.examples import DecodedThrows, LabelledThrow, usual_view
from tablectl.vision.teaching.lesson import Teaching
from tablectl.vision.teaching.trial import sure_faces, tally, try_teaching
from tablectl.vision.view.profile import Profile
from tests.support.dice_styles import FAMILIES, styled, table_with
from tests.support.taught_tables import WEBCAM_QUALITY, StrangeTable, miskeyed

TAUGHT_THROWS = 60
STRANGE_BELOW = 0.7  # A style counts if the shipped networks read less than this share of it.
THROWS_BEFORE = 20
COCKED_DEGREES = np.linspace(20, 44, 10)
THROWS_OF_OTHER_DICE = 6


def readings(profile, examples):
    recogniser = Recogniser(profile)
    return [sure_faces(recogniser, study, 2) for study in DecodedThrows(examples, profile)]


def score(profile, examples):
    return Counter(tally([one.faces for one in examples], readings(profile, examples))._asdict())


def other_dice(setting, family, seed):
    """Ordinary dice and two other strange kinds, all in the colours of the taught ones."""
    taught = setting.finish
    finishes = [Finish(body=taught.body, inks=taught.inks, clarity=taught.clarity)]
    others = [name for name in ("numerals", "runes", "tallies") if name != family]
    for name in others[:2]:
        artwork = styled(taught, name, seed + 1).artwork
        artwork.faces[..., :3] = taught.inks[0]
        finishes.append(replace(taught, artwork=artwork))
    for finish in finishes:
        table = StrangeTable(replace(setting, finish=finish), seed + 1)
        yield from table.examples(THROWS_OF_OTHER_DICE)


def newly_wrong(untaught, taught, examples):
    """How many are sure and wrong because of the lesson."""
    with_lesson = Recogniser(taught)
    without = Recogniser(untaught)
    count = 0
    for study in DecodedThrows(examples, untaught):
        read = sure_faces(with_lesson, study, 2)
        count += read not in (None, study.example.faces) and read != sure_faces(without, study, 2)
    return count


def play(table, profile, throws):
    """The whole detector, on a film of throws, and of dice that are only pushed or set down."""
    film = table.film
    film.stage.dice = []
    detector = ThrowDetector(Recogniser(profile))
    ticks = iter(range(10**9))

    def sure_in(*acts):
        frames = (JpegFrame(jpeg(picture, WEBCAM_QUALITY)) for picture in chain(*acts))
        seen = [detector.watch(next(ticks) / FPS, frame, 2) for frame in frames]
        return [throw.sighting.faces for throw in seen if throw and not throw.sighting.doubt]

    results = Counter()
    sure_in(film.wait(0.3))
    for _ in range(throws):
        faces = table.any_faces()
        read = sure_in(film.throw(faces), film.wait(0.7))
        results["right" if read == [faces] else "wrong" if read else "unsure"] += 1
        results["wrong"] += len(sure_in(film.rake(), film.wait(0.6)))
    for handling in film.place, film.push, lambda faces: film.push(faces, slide=5):
        results["wrong"] += len(sure_in(handling(table.any_faces()), film.wait(0.8), film.rake()))
    return results


def measure(family, seed, share_miskeyed, stills, live):
    """Gives None for a style that is not strange enough to count."""
    setting = table_with(family, seed)
    table = StrangeTable(setting, seed)
    lessons = table.examples(TAUGHT_THROWS)
    # Neither profile is calibrated. The empty view is only there to make the scoring quick.
    untaught = Profile(usual_view(lessons))
    results = {"before": score(untaught, lessons[:THROWS_BEFORE])}
    if results["before"]["right"] >= STRANGE_BELOW * THROWS_BEFORE:
        return None
    began = time.process_time()
    trial = try_teaching(miskeyed(lessons, share_miskeyed, seed), Profile())
    results["teaching"] = Counter({trial.verdict: 1, "seconds": round(time.process_time() - began)})
    teaching = Teaching(trial.lesson)
    taught = replace(untaught, teaching=teaching)
    results["after"] = score(taught, table.examples(stills))
    cocked = [LabelledThrow(0, table.frame(table.any_faces(), by), ()) for by in COCKED_DEGREES]
    results["cocked"] = score(taught, cocked)
    others = list(other_dice(setting, family, seed))
    results["others"] = Counter(throws=len(others), wrong=newly_wrong(untaught, taught, others))
    if live:
        results["live"] = play(table, Profile(teaching=teaching), live)
    return results


def in_a_line(results):
    def counts(counter):
        return ", ".join(f"{count} {name}" for name, count in (+counter).items())

    return "; ".join(f"{name}: {counts(counter)}" for name, counter in results.items())


@click.command()
@click.argument("families", nargs=-1, type=click.Choice(list(FAMILIES)))
@click.option("--seed", "seeds", multiple=True, default=[102], help="May be repeated.")
@click.option("--miskeyed", "share", type=click.FloatRange(0, 1), default=0.05, show_default=True)
@click.option("--stills", type=click.IntRange(2), default=100, help="New throws to score.")
@click.option("--live", type=click.IntRange(0), default=3, help="New throws to play as film.")
def main(families, seeds, share, stills, live):
    """Teach a style of each family for each seed, from 60 throws, and score it on new ones."""
    cv2.setNumThreads(0)
    totals = {}
    for seed in seeds:
        for family in families or FAMILIES:
            results = measure(family, seed, share, stills, live)
            print(family, seed, in_a_line(results) if results else "is read already", flush=True)
            for name, counter in (results or {}).items():
                totals.setdefault(name, Counter()).update(counter)
    print("In all,", in_a_line(totals))
    print("Most memory:", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024, "MB")


if __name__ == "__main__":
    main()
