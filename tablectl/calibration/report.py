"""The report: one HTML file with its pictures inside, to be opened on any machine."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from tablectl.calibration.checks import Check
from tablectl.calibration.survey import Findings, SampleOutcome
from tablectl.records.output.templating import templates_of
from tablectl.vision.pictures.picture import Picture
from tablectl.vision.reading import annotate
from tablectl.vision.reading.dice import Sighting
from tablectl.vision.view.profile import Profile

MAP_WIDTH = 1280
OVERLAP_COLOUR = (255, 190, 60)


class ShownTrial(NamedTuple):
    name: str
    jpeg: bytes
    verdict: str
    passed: bool
    reading: Sighting
    # These are the installer's faces, which are shown only if the reading was not right.
    true_faces: tuple[int, ...] | None


def report(findings: Findings, checks: Sequence[Check]) -> str:
    template = templates_of("tablectl.calibration").get_template("report.html")
    return template.render(
        passed=all(check.passed for check in checks),
        checks=checks,
        map_jpeg=annotate.jpeg(_map(findings)),
        trials=[_shown(outcome) for outcome in findings.outcomes],
    )


def _shown(outcome: SampleOutcome) -> ShownTrial:
    trial = outcome.trial
    verdict = outcome.verdict
    return ShownTrial(
        name=trial.name,
        jpeg=annotate.jpeg(annotate.evidence([(trial.picture, outcome.sighting)])),
        verdict=verdict,
        passed=verdict in ("right", "unchecked"),
        # A doubt that arose live would not show in the still picture, so it comes first.
        reading=trial.live if trial.live and trial.live.doubt else outcome.sighting,
        true_faces=None if verdict == "right" else trial.truth,
    )


def _map(findings: Findings) -> Picture:
    profile = findings.profile
    assert profile.empty is not None
    scale = MAP_WIDTH / profile.empty.shape[1]
    view = cv2.resize(profile.empty, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    _draw_zones(view, profile, scale)
    height = len(view)
    ruled = view.copy()
    for step in range(1, 10):
        cv2.line(ruled, (MAP_WIDTH * step // 10, 0), (MAP_WIDTH * step // 10, height), annotate.INK)
        cv2.line(ruled, (0, height * step // 10), (MAP_WIDTH, height * step // 10), annotate.INK)
    view = cv2.addWeighted(view, 0.7, ruled, 0.3, 0)
    for step in range(1, 10):
        for at in (MAP_WIDTH * step / 10 - 10, 18), (4, height * step / 10 + 6):
            annotate.label(view, str(10 * step), at, 0.55, annotate.INK)
    for die in findings.dice:
        place = (round(die.spot.x * scale), round(die.spot.y * scale))
        cv2.circle(view, place, 8, annotate.PAPER, cv2.FILLED, cv2.LINE_AA)
        cv2.circle(view, place, 5, annotate.SURE, cv2.FILLED, cv2.LINE_AA)
    return view


def _draw_zones(view: Picture, profile: Profile, scale: float) -> None:
    def scaled(zone: object) -> list[Picture]:
        return [np.round(np.array(zone) * scale).astype(np.int32)]

    in_play = np.full(view.shape[:2], profile.area is None, np.uint8)
    if profile.area:
        cv2.fillPoly(in_play, scaled(profile.area), (1,))
    for zone in profile.ignored:
        cv2.fillPoly(in_play, scaled(zone), (0,))
    view[in_play == 0] //= 3
    for zone in profile.overlap or ():
        cv2.polylines(view, scaled(zone), True, OVERLAP_COLOUR, 3, cv2.LINE_AA)
