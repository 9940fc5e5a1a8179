"""What was seen of a table, and the profile that follows from it."""

import re
from dataclasses import dataclass, field, replace
from statistics import median

from tablectl.vision.nets import Picture
from tablectl.vision.plane import Plane
from tablectl.vision.profile import Profile, Zone
from tablectl.vision.reader import Die
from tablectl.vision.recogniser import Recogniser, Sighting
from tablectl_calibration.camera.target import LensFit, TargetView, fit_lens

LEAST_TARGET_VIEWS = 6
FACES = re.compile(r"[1-6]([\s,+-]*[1-6]){0,11}")


@dataclass(frozen=True)
class Trial:
    name: str
    picture: Picture
    truth: tuple[int, ...] | None  # as the installer read the dice
    live: Sighting | None = None  # as the throw detector read them


@dataclass
class Survey:
    empty: Picture
    area: Zone | None = None
    ignored: list[Zone] = field(default_factory=list)
    overlap: list[Zone] | None = None
    target_views: list[TargetView] | None = None  # None if the lens was not to be measured
    trials: list[Trial] = field(default_factory=list)
    fps: float | None = None  # these two only from a live camera
    flicker: float | None = None

    def lens_fit(self) -> LensFit | None:
        if len(views := self.target_views or []) < LEAST_TARGET_VIEWS:
            return None
        return fit_lens(views, self.empty.shape[1], self.empty.shape[0])

    def draft(self) -> Profile:
        """All that is known before any dice are thrown."""
        overlap, fit = None if self.overlap is None else tuple(self.overlap), self.lens_fit()
        return Profile(self.empty, self.area, tuple(self.ignored), overlap, lens=fit and fit.lens)


@dataclass(frozen=True)
class Outcome:
    trial: Trial
    sighting: Sighting

    @property
    def verdict(self) -> str:
        """`right`, `unchecked`, `unsure` or `wrong`: the worse of its live and still reads."""
        readings, truth = [self.sighting, self.trial.live or self.sighting], self.trial.truth
        whole = len(truth) if truth else 1  # in play, a die that is not seen makes a throw unsure
        sure = [one.faces for one in readings if len(one.dice) >= whole and not one.doubt]
        if truth and any(faces != truth for faces in sure):
            return "wrong"
        return "unsure" if len(sure) < len(readings) else "right" if truth else "unchecked"


@dataclass(frozen=True)
class Findings:
    profile: Profile
    dice: list[Die]  # from all the trials
    outcomes: list[Outcome]


def typed_faces(text: str) -> tuple[int, ...]:
    if not FACES.fullmatch(text.strip()):
        raise ValueError(f'"{text}" is not faces from 1 to 6, such as 3-5')
    return tuple(sorted(map(int, re.findall(r"\d", text))))


def work_out(survey: Survey) -> Findings:
    """Measures the trials' dice, and then reads each trial again with the finished profile."""
    profile = survey.draft()
    first = Recogniser(profile)
    dice = [die for trial in survey.trials for die in first.read(trial.picture).dice]
    dice = [die for die in dice if die.dieness > 0.9] or dice  # even if too small to read
    if dice:
        edge = round(median(die.spot.edge for die in dice), 1)
        profile = replace(
            profile, edge=edge, plane=Plane.through_most(dice, max(survey.empty.shape))
        )
    final = Recogniser(profile)

    def reread(picture: Picture) -> Sighting:
        fault = final.view_fault(picture)
        return Sighting((), fault.value) if fault else final.read(picture)

    return Findings(profile, dice, [Outcome(t, reread(t.picture)) for t in survey.trials])
