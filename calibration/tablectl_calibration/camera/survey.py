"""What was seen of a table, and the profile that follows from it."""

import re
from dataclasses import dataclass, field, replace
from statistics import median

from tablectl.vision.nets import Picture
from tablectl.vision.plane import Plane
from tablectl.vision.profile import Profile, Zone
from tablectl.vision.reader import Die
from tablectl.vision.recogniser import Recogniser, Sighting
from tablectl.vision.side import Side, side_named
from tablectl_calibration.camera.target import LensFit, TargetView, fit_lens

LEAST_TARGET_VIEWS = 6
LEAST_THROWS_FOR_A_SIDE = 4
DICE_A_TRIAL = 2
FACES = re.compile(r"[1-6]([\s,+-]*[1-6]){0,11}")


@dataclass(frozen=True)
class Trial:
    name: str
    picture: Picture
    truth: tuple[int, ...] | None  # as the installer read the dice
    live: Sighting | None = None  # as the throw detector read them
    came_from: Side | None = None


@dataclass
class Survey:
    empty: Picture
    area: Zone | None = None
    ignored: list[Zone] = field(default_factory=list)
    overlap: list[Zone] | None = None
    target_views: list[TargetView] | None = None  # None if the lens was not to be measured
    throws_from: str | None = None  # as the installer gave it; None to find it from the trials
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
        side = side_named(self.throws_from) if self.throws_from else None
        lens = fit.lens if fit else None
        return Profile(
            self.empty, self.area, tuple(self.ignored), overlap, lens=lens, throws_from=side
        )

    def sides_seen(self) -> list[Side | None]:
        """Where each throw that was watched came from. None is for one that began in view."""
        return [trial.came_from for trial in self.trials if trial.live and trial.live.dice]

    def side_found(self) -> Side | None:
        """Only if every throw agrees, since dice that come any other way will be no roll."""
        sides = self.sides_seen()
        agreed = len(sides) >= LEAST_THROWS_FOR_A_SIDE and len(set(sides)) == 1
        return sides[0] if agreed else None


@dataclass(frozen=True)
class Outcome:
    trial: Trial
    sighting: Sighting
    uncalibrated: Sighting  # as it reads knowing only the empty table

    @property
    def read_better_uncalibrated(self) -> bool:
        before, now, truth = self.uncalibrated, self.sighting, self.trial.truth
        whole = before.faces == truth if truth else len(before.dice) == DICE_A_TRIAL
        return whole and not before.doubt and bool(now.doubt or now.faces != before.faces)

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
    if survey.throws_from is None:
        profile = replace(profile, throws_from=survey.side_found())
    final, uncalibrated = Recogniser(profile), Recogniser(Profile(survey.empty))

    def reread(picture: Picture) -> Sighting:
        fault = final.view_fault(picture)
        return Sighting((), fault.value) if fault else final.read(picture)

    outcomes = [
        Outcome(trial, reread(trial.picture), uncalibrated.read(trial.picture))
        for trial in survey.trials
    ]
    return Findings(profile, dice, outcomes)
