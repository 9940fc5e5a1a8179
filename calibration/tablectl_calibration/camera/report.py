"""The report: one HTML file with its pictures inside, to be opened on any machine."""

import base64
from collections.abc import Sequence
from html import escape

import cv2
import numpy as np

from tablectl.language.catalogue import say
from tablectl.vision import annotate
from tablectl.vision.nets import Picture
from tablectl.vision.profile import Profile
from tablectl_calibration.camera.checks import Check
from tablectl_calibration.camera.survey import Findings, Outcome

MAP_WIDTH = 1280
OVERLAP_COLOUR = (255, 190, 60)
CSS_CLASSES = {"pass": "good", "warn": "wary", "CHANGE": "bad"}
STYLE = """
body { max-width: 64rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.45 system-ui, sans-serif }
img { max-width: 100%; border-radius: 4px } figure { margin: 0 }
td, th { padding: .3rem 1.2rem .3rem 0; text-align: left; vertical-align: top }
tr + tr { border-top: 1px solid #ddd } table { border-collapse: collapse; width: 100% }
.good { color: #0a6b2d } .wary { color: #8a5a00 } .bad { color: #b3261e }
.trials { display: grid; gap: 1rem; grid-template-columns: repeat(auto-fill, minmax(22rem, 1fr)) }
"""


def report(findings: Findings, checks: Sequence[Check]) -> str:
    passed = all(check.passed for check in checks)
    verdict = "Pass" if passed else "Not ready"
    rows = "".join(map(_row, checks))
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Camera calibration: {verdict}</title><style>{STYLE}</style>
<h1>Camera calibration: <span class={_css_class(passed)}>{verdict}</span></h1>
<table>{rows}</table>
<h2>The view</h2>
<p>Dice do not count where it is dimmed. A blue outline is what the other camera sees too, and the
dots are the trials' dice. The scale is in per cent, for typing zones.</p>
{_image(_map(findings), "The empty table and its zones")}
<h2>Trials</h2>
<div class=trials>{"".join(map(_trial, findings.outcomes))}</div>
</html>
"""


def _row(check: Check) -> str:
    mark = f"<th class={CSS_CLASSES[check.mark]}>{check.mark}"
    return f"<tr>{mark}<th>{check.name}<td>{escape(str(check))}"


def _css_class(good: bool) -> str:
    return "good" if good else "bad"


def _image(picture: Picture, alt: str) -> str:
    data = base64.b64encode(annotate.jpeg(picture)).decode()
    return f'<img alt="{alt}" src="data:image/jpeg;base64,{data}">'


def _trial(outcome: Outcome) -> str:
    trial = outcome.trial
    verdict = outcome.verdict
    shown = trial.live if trial.live and trial.live.doubt else outcome.sighting
    faces = "-".join(map(str, shown.faces)) or "no dice"
    caption = say(shown.doubt) if shown.doubt else f"read {faces}"
    if verdict != "right" and trial.truth:
        caption += f", but it was {'-'.join(map(str, trial.truth))}"
    picture = _image(annotate.evidence([(trial.picture, outcome.sighting)]), "The trial's dice")
    mark = f"<b class={_css_class(verdict in ('right', 'unchecked'))}>{verdict}</b>"
    return f"<figure>{picture}<figcaption>{mark} · {escape(f'{trial.name}: {caption}')}</figure>"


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
