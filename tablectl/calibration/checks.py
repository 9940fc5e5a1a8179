"""Whether a camera is fit for its table, and if not, what to change."""

from collections import Counter
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from tablectl.calibration.survey import LEAST_TARGET_VIEWS, Findings, Survey
from tablectl.devices.cameras.read_back import LEAST_FPS
from tablectl.vision.pictures.frames import size_of
from tablectl.vision.pictures.picture import Picture, crop
from tablectl.vision.reading.dice import Die
from tablectl.vision.view.profile import Profile
from tablectl.vision.view.view_check import ViewCheck

PIPS_TO_AN_EDGE = 4  # A 19 mm die has pips of 4.7 mm.
# These are edges of a die, in pixels.
LEAST_EDGE = 12
SMALL_EDGE = 20
GOOD_EDGE = 28
DIMMEST = 45  # This is the cloth's level, out of 255.
MOST_GLARE = 0.03  # This is a share of the playing area.
LEAST_SHARPNESS = 0.73  # This allows a blur of about a twentieth of a die.
STEEP_DEGREES = 45  # From here, a die shows more of its side than of its top.
STEEPEST_DEGREES = 60
FASTER = "shorten exposure_ms, or use a smaller size or a USB port of its own"
MOST_FLICKER = 0.03
LEAST_TRIALS = 5
LEAST_SURE = 0.8
LEAST_SPREAD = 0.4  # This is a share of the playing area's length.
MOST_LENS_ERROR = 1.0
LEAST_LENS_REACH = 0.7


class Check(NamedTuple):
    name: str
    passed: bool
    measured: str
    advice: str  # It is shown only if the check fails or warns.
    warns: bool = False  # A warning does not keep the profile from being written.

    @property
    def mark(self) -> str:
        if not self.passed:
            return "CHANGE"
        return "warn" if self.warns else "pass"

    def __str__(self) -> str:
        return self.measured if self.mark == "pass" else f"{self.measured}; {self.advice}"


def checks(survey: Survey, findings: Findings) -> list[Check]:
    return [
        *_view(survey, findings.profile),
        *_lens(survey),
        *_dice(findings),
        _side(survey, findings.profile),
        *_harm_by_profile(findings),
        *_trials(findings),
    ]


def _places_in_play(profile: Profile, picture: Picture) -> Picture:
    """A grid of the places where dice count, as columns and rows."""
    height, width = picture.shape[:2]
    grid = [
        (x, y)
        for x in range(0, width, width // 100 + 1)
        for y in range(0, height, height // 60 + 1)
    ]
    return np.array([place for place in grid if profile.in_play(*place)], int).reshape(-1, 2)


def _view(survey: Survey, profile: Profile) -> Iterator[Check]:
    columns, rows = _places_in_play(profile, survey.empty).T
    if not len(rows):
        yield Check("Area", False, "the ignored zones cover it all", "make them smaller")
        return
    pixels = survey.empty[rows, columns]
    level = np.median(pixels.max(1))
    glare = np.mean(pixels.min(1) >= 250)
    yield Check("Light", level >= DIMMEST, f"the cloth is at {level:.0f} of 255", "add light")
    advice = "diffuse or move the lamps, or shorten exposure_ms"
    yield Check("Glare", glare <= MOST_GLARE, f"{glare:.1%} of the area is burnt out", advice)
    if not ViewCheck(survey.empty).able:
        yield Check("Landmarks", True, "too few on this cloth to notice a shift or blur", "")
    if survey.fps is not None and survey.flicker is not None:
        yield Check("Frame rate", survey.fps >= LEAST_FPS, f"{survey.fps:.0f} a second", FASTER)
        advice = "use flicker-free lamps, or exposure_ms = 10 on 50 Hz mains and 8.3 on 60 Hz"
        measured = f"brightness varies by {survey.flicker:.1%}"
        yield Check("Flicker", survey.flicker <= MOST_FLICKER, measured, advice)


def _lens(survey: Survey) -> Iterator[Check]:
    if survey.target_views is None:
        return
    fit = survey.lens_fit()
    if fit is None:
        measured = f"the target shows in {len(survey.target_views)} pictures"
        yield Check("Lens", False, measured, f"it is needed whole in {LEAST_TARGET_VIEWS}")
    elif fit.reach < LEAST_LENS_REACH:
        yield Check("Lens", False, "the target stayed in the middle", "lay it in the corners too")
    else:
        measured = f"its model fits to {fit.error:.2f} px"
        yield Check(
            "Lens", fit.error <= MOST_LENS_ERROR, measured, "keep the target flat and still"
        )


def _dice(findings: Findings) -> Iterator[Check]:
    profile = findings.profile
    if not (profile.edge and profile.plane) or profile.empty is None:
        advice = "they must lie in the playing area; if they are tiny, lower the camera"
        yield Check("Dice", False, "none were found in the trials", advice)
        return
    yield _size(profile.edge)
    yield from _focus(findings)
    yield from _spread_and_angle(findings.dice, profile)


def _size(edge: float) -> Check:
    measured = f"dice are {edge:.0f} px, and pips {edge / PIPS_TO_AN_EDGE:.0f} px"
    advice = f"lower the camera to {edge / GOOD_EDGE:.0%} of its height, or zoom in"
    if LEAST_EDGE <= edge < SMALL_EDGE:
        advice = f"more throws will be unsure (see docs/recognition.md), so if you can, {advice}"
    return Check("Size", edge >= LEAST_EDGE, measured, advice, warns=edge < SMALL_EDGE)


def _focus(findings: Findings) -> Iterator[Check]:
    crops = []
    for outcome in findings.outcomes:
        for die in outcome.sighting.dice:
            square = crop(outcome.trial.picture, die.spot, np.eye(2), side=48, edges=2.4)
            crops.append(cv2.cvtColor(square, cv2.COLOR_BGR2GRAY))
    if crops:
        sharp = median(_sharpness(square[12:-12, 12:-12]) for square in crops)
        measured = f"the pips' sharpness is {sharp:.2f}, of {LEAST_SHARPNESS} needed"
        advice = "clean and focus the lens"
        if sharp < LEAST_SHARPNESS and findings.profile.teaching.lesson:
            advice = f"marks that are larger than pips score less, but if they look soft, {advice}"
            yield Check("Focus", True, measured, advice, warns=True)
        else:
            yield Check("Focus", sharp >= LEAST_SHARPNESS, measured, advice)


def _spread_and_angle(dice: list[Die], profile: Profile) -> Iterator[Check]:
    """The angle is judged only if the dice are spread widely enough to show the cloth's plane."""
    assert profile.plane and profile.empty is not None
    places = _places_in_play(profile, profile.empty)
    landed = np.array([(die.spot.x, die.spot.y) for die in dice])
    spread = np.ptp(landed, axis=0).max() / np.ptp(places, axis=0).max(initial=1)
    measured = f"the trials span {min(spread, 1):.0%} of the playing area"
    yield Check("Spread", spread >= LEAST_SPREAD, measured, "throw to its far parts as well")
    if spread >= LEAST_SPREAD:
        # With no area marked, the view's corners may be floor, where no die will land.
        far = places if profile.area else landed
        tilts = [np.hypot(*profile.plane.tilt_at(x, y, size_of(profile.empty))) for x, y in far]
        degrees = np.degrees(np.arcsin(np.percentile(tilts, 95)))
        measured = f"the far dice are seen {degrees:.0f}° from above"
        advice = "move the camera over the middle, or raise it and zoom in"
        passed = degrees <= STEEPEST_DEGREES
        yield Check("Angle", passed, measured, advice, warns=degrees > STEEP_DEGREES)


def _sharpness(grey: Picture) -> float:
    """The ratio of fine detail to coarse, which neither the light nor a little noise changes."""
    values = grey.astype(np.float32)
    fine, middle, coarse = (cv2.GaussianBlur(values, (0, 0), sigma) for sigma in (0.8, 1.6, 3.2))
    return cv2.norm(fine, middle) / (cv2.norm(middle, coarse) + 1e-3)


def _side(survey: Survey, profile: Profile) -> Check:
    if profile.throws_from:
        how = "as given" if survey.throws_from else "as all the trials did"
        measured = f"in craps, a throw must fly in from the {profile.throws_from}, {how}"
        return Check("Side", True, measured, "")
    sides = Counter(side or "within the view" for side in survey.sides_seen())
    measured = "a throw may come from anywhere"
    if survey.throws_from or not sides:
        return Check("Side", True, measured, "")
    counts = ", ".join(f"{count} from {side}" for side, count in sides.most_common())
    advice = "at a craps end, give --from, or a shooter's warm-up may count as a roll"
    return Check("Side", True, f"{measured}, as the trials came {counts}", advice, warns=True)


def _harm_by_profile(findings: Findings) -> Iterator[Check]:
    """A profile must not spoil a throw that reads well without it."""
    hidden: list[str] = []
    doubted: list[str] = []
    for outcome in findings.outcomes:
        if outcome.read_better_uncalibrated:
            spots = [die.spot for die in outcome.uncalibrated.dice]
            in_play = all(findings.profile.in_play(spot.x, spot.y) for spot in spots)
            if in_play:
                doubted.append(outcome.trial.name)
            else:
                hidden.append(outcome.trial.name)
    if hidden:
        measured = f"a die lies where dice do not count, in {', '.join(hidden)}"
        advice = "such a throw would be lost, so widen the area or shrink the ignored zones"
        yield Check("Zones", False, measured, advice)
    if doubted:
        measured = f"with no profile, {', '.join(doubted)} would read better"
        advice = "unless a die there is cocked, zoom in, or calibrate again with more throws"
        yield Check("Profile", True, measured, advice, warns=True)


def _trials(findings: Findings) -> Iterator[Check]:
    count = Counter(outcome.verdict for outcome in findings.outcomes)
    total = len(findings.outcomes)
    measured = ", ".join(f"{n} {verdict}" for verdict, n in count.most_common()) or "none"
    if count["wrong"]:
        advice = "check the faces that you gave; if they are right, do not trust this camera"
    elif total < LEAST_TRIALS:
        advice = f"at least {LEAST_TRIALS} are needed"
    else:
        advice = "the report's pictures show why"
    passed = (
        total >= LEAST_TRIALS
        and not count["wrong"]
        and total - count["unsure"] >= LEAST_SURE * total
    )
    yield Check("Trials", passed, measured, advice)
