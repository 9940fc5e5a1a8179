"""Scores the throw detector on simulated films: python -m tests.benchmarks.throws --help."""

from collections import Counter, defaultdict
from functools import partial
from multiprocessing import Pool

import click
import cv2
from tqdm import tqdm

from tablectl.vision.detector import ThrowDetector
from tablectl.vision.pictures.frames import JpegFrame, PlainFrame
from tablectl.vision.reading.recogniser import Recogniser
from tablectl_calibration.films.programme import any_film
from tablectl_calibration.films.scoring import DetectorAnswer, Grade, judge
from tablectl_calibration.films.troubles import TROUBLES, troubled

NO_TROUBLE = "none"
FINE = (Grade.IN_TIME, Grade.ASKED, Grade.QUIET)


def answers_to(film, trouble, side=None):
    """The detector has no profile, and is given JPEG frames as a USB camera would send them."""
    detector = ThrowDetector(Recogniser())
    frames = film.frames()
    if trouble != NO_TROUBLE:
        frames = troubled(trouble, frames, film.seconds, film.seed)
    for at, picture in frames:
        frame = JpegFrame(PlainFrame(picture).jpeg())
        if throw := detector.watch(at, frame, film.scene.dice, side or film.scene.side):
            yield DetectorAnswer(at, throw.sighting.faces, sure=not throw.sighting.doubt)


def score_film(seed, troubles):
    cv2.setNumThreads(0)
    film = any_film(seed)
    results = []
    for trouble in troubles:
        verdicts = judge(film.labels, list(answers_to(film, trouble)))
        for label, (verdict, answers) in zip(film.labels, verdicts, strict=True):
            said = [(round(at, 2), faces if sure else "unsure") for at, faces, sure in answers]
            what = f"seed {seed} at {label.rest_s:.2f} s, {label.act} {label.faces}"
            results.append((trouble, verdict, f"{what}, trouble {trouble}: {verdict} {said}"))
    return results


@click.command()
@click.argument("first", type=click.IntRange(0), default=6000)
@click.argument("count", type=click.IntRange(1), default=20)
@click.option(
    "--trouble",
    "troubles",
    multiple=True,
    type=click.Choice([*TROUBLES, "all"]),
    help="Also score each film through this. May be repeated.",
)
@click.option("--jobs", type=click.IntRange(1), help="Processes; by default one for each core.")
def main(first, count, troubles, jobs):
    """Play COUNT films, of three throws each, from the seed FIRST."""
    troubles = [NO_TROUBLE, *(TROUBLES if "all" in troubles else troubles)]
    scores = defaultdict(Counter)
    with Pool(jobs) as pool:
        films = pool.imap(partial(score_film, troubles=troubles), range(first, first + count))
        for results in tqdm(films, "films", count, disable=None):
            for trouble, verdict, story in results:
                scores[trouble][verdict] += 1
                if verdict not in FINE:
                    tqdm.write(story)
    print(f"{'trouble':12}", *(f"{verdict:>8}" for verdict in Grade))
    for trouble, score in scores.items():
        print(f"{trouble:12}", *(f"{score[verdict]:8}" for verdict in Grade))


if __name__ == "__main__":
    main()
