"""What was seen of a table, and the profile that follows from it."""

from dataclasses import dataclass, field, replace
from statistics import median

from tablectl.calibration.target import LensFit, TargetView, fit_lens
from tablectl.vision.pictures.frames import size_of
from tablectl.vision.pictures.picture import Picture
from tablectl.vision.reading.dice import SURELY_A_DIE, Die, Sighting
from tablectl.vision.reading.recogniser import Recogniser
from tablectl.vision.teaching.lesson import Teaching
from tablectl.vision.view.geometry import plane_through
from tablectl.vision.view.profile import Profile, Zone
from tablectl.vision.view.side import Side, side_named

LEAST_TARGET_VIEWS = 6
LEAST_THROWS_FOR_A_SIDE = 4
DICE_A_TRIAL = 2


@dataclass(frozen=True)
class SampleThrow:
    name: str
    picture: Picture
    truth: tuple[int, ...] | None  # These are the faces as the installer read them.
    live: Sighting | None = None  # This is how the throw detector read them.
    came_from: Side | None = None

    def read_by(self, recogniser: Recogniser) -> Sighting:
        return recogniser.read(self.picture, len(self.truth) if self.truth else None)


@dataclass
class Survey:
    empty: Picture
    area: Zone | None = None
    ignored: list[Zone] = field(default_factory=list)
    overlap: list[Zone] | None = None
    target_views: list[TargetView] | None = None  # It is None if the lens is not measured.
    throws_from: str | None = None  # If the installer gave none, it is found from the trials.
    trials: list[SampleThrow] = field(default_factory=list)
    teaching: Teaching = field(default_factory=Teaching)  # It is from the profile being replaced.
    # Only a live camera gives these two.
    fps: float | None = None
    flicker: float | None = None

    def lens_fit(self) -> LensFit | None:
        views = self.target_views or []
        if len(views) < LEAST_TARGET_VIEWS:
            return None
        return fit_lens(views, self.empty.shape[1], self.empty.shape[0])

    def unmeasured(self) -> Profile:
        """It has no zones or sizes, and so it finds dice anywhere."""
        return Profile(self.empty, teaching=self.teaching)

    def draft(self) -> Profile:
        """All that is known before any dice are thrown."""
        overlap = None if self.overlap is None else tuple(self.overlap)
        fit = self.lens_fit()
        side = side_named(self.throws_from) if self.throws_from else None
        lens = fit.lens if fit else None
        return Profile(
            self.empty,
            self.area,
            tuple(self.ignored),
            overlap,
            lens=lens,
            throws_from=side,
            teaching=self.teaching,
        )

    def sides_seen(self) -> list[Side | None]:
        """Where each throw that was watched came from. None is for one that began in view."""
        return [trial.came_from for trial in self.trials if trial.live and trial.live.dice]

    def side_found(self) -> Side | None:
        """Gives a side only if every throw agrees, since dice from any other will be no roll."""
        sides = self.sides_seen()
        agreed = len(sides) >= LEAST_THROWS_FOR_A_SIDE and len(set(sides)) == 1
        return sides[0] if agreed else None


@dataclass(frozen=True)
class SampleOutcome:
    trial: SampleThrow
    sighting: Sighting
    uncalibrated: Sighting  # This is how it reads with no profile but the empty table.

    @property
    def read_better_uncalibrated(self) -> bool:
        before = self.uncalibrated
        truth = self.trial.truth
        was_right = before.faces == truth if truth else len(before.dice) == DICE_A_TRIAL
        if before.doubt or not was_right:
            return False
        return bool(self.sighting.doubt) or self.sighting.faces != before.faces

    @property
    def verdict(self) -> str:
        """`right`, `unchecked`, `unsure` or `wrong`: the worse of its live and still reads."""
        readings = [self.sighting, self.trial.live or self.sighting]
        truth = self.trial.truth
        # In play, a die that is not seen makes the throw unsure.
        least_dice = len(truth) if truth else 1
        sure = [read.faces for read in readings if len(read.dice) >= least_dice and not read.doubt]
        if truth and any(faces != truth for faces in sure):
            return "wrong"
        if len(sure) < len(readings):
            return "unsure"
        return "right" if truth else "unchecked"


@dataclass(frozen=True)
class Findings:
    profile: Profile
    dice: list[Die]  # These are the dice of all the trials.
    outcomes: list[SampleOutcome]


def work_out(survey: Survey) -> Findings:
    """Measures the trials' dice, and then reads each trial again with the finished profile."""
    profile = survey.draft()
    first = Recogniser(profile)
    dice = [die for trial in survey.trials for die in trial.read_by(first).dice]
    # If none is clearly a die, all are measured, so that dice too small to read are reported.
    dice = [die for die in dice if die.dieness > SURELY_A_DIE] or dice
    if dice:
        edge = round(median(die.spot.edge for die in dice), 1)
        profile = replace(profile, edge=edge, plane=plane_through(dice, size_of(survey.empty)))
    if survey.throws_from is None:
        profile = replace(profile, throws_from=survey.side_found())
    final = Recogniser(profile)
    uncalibrated = Recogniser(survey.unmeasured())

    def reread(trial: SampleThrow) -> Sighting:
        fault = final.view_fault(trial.picture)
        return Sighting((), fault.value) if fault else trial.read_by(final)

    outcomes = [
        SampleOutcome(trial, reread(trial), trial.read_by(uncalibrated)) for trial in survey.trials
    ]
    return Findings(profile, dice, outcomes)
