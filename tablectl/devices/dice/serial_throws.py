"""Joins the reports of separate dice into throws."""

import math
from dataclasses import dataclass, field

from firmware_bridge.host import Report
from tablectl.language.message import Message
from tablectl.table.throws.readings import Reading

SOURCE = "serial"
# A Pixels die reports a rest in mid-flight, so a rest that motion follows this soon is forgotten.
FLIGHT_S = 0.9
SETTLE_S = FLIGHT_S  # A throw is over when all its dice have been still for this long.
# A shooter may pause with the dice in hand, so a throw that nobody will check must settle longer.
UNWATCHED_SETTLE_S = 1.5
OTHER_DIE_S = 1.5  # A lone die waits this long for another to move.
STRAGGLER_S = 8.0  # Dice at rest wait this long for one that still moves.
TOGETHER_S = 3.0  # Dice that were thrown together stop within this of each other.
LONGEST_S = 60.0
LATE_S = 2.2  # A throw is late if it reaches us this long after it has settled.
ANOTHER_THROW_S = 2.5  # This long after the crew was asked about one, a second may have been made.
ASLEEP_S = 600.0  # A die that was out of touch for longer was not in play.
MOST_DICE = 32
FACES = range(1, 7)
UNKNOWN_FACE = 0
STOPS = ("rest", "placed", "cocked", "lost")  # These kinds of report end a die's movement.


@dataclass
class _Die:
    began: float
    stop: Report | None = None
    lies_flat: bool = False  # The bridge has checked that this stop is on a level surface.
    is_tilted: bool = False  # The bridge has checked, and it is not.

    def may_have_flown_until(self, at: float) -> bool:
        if self.stop is None or self.stop.kind == "lost" or self.lies_flat:
            return False
        return at - self.stop.at < FLIGHT_S


@dataclass
class _ThrowSoFar:
    began: float
    resume_point: str
    dice: dict[str, _Die] = field(default_factory=dict)
    doubt: Message | None = None
    has_gap: bool = False
    has_rolled: bool = False

    @property
    def stops(self) -> list[Report]:
        return [die.stop for die in self.dice.values() if die.stop]

    @property
    def faces(self) -> tuple[int, ...]:
        faces = (stop.face for stop in self.stops if stop.kind == "rest")
        return tuple(sorted(face for face in faces if face in FACES))

    @property
    def was_only_set_down(self) -> bool:
        if self.has_gap or self.has_rolled or not self.dice:
            return False
        return all(die.stop and die.stop.kind == "placed" for die in self.dice.values())

    def ends_at(self, wanted: int, settle_s: float) -> float:
        if not self.stops:
            return self.began + (LONGEST_S if self.dice else OTHER_DIE_S)
        last = max(stop.at for stop in self.stops)
        if len(self.stops) < len(self.dice):
            return last + STRAGGLER_S
        return last + (settle_s if len(self.dice) >= wanted else OTHER_DIE_S)


class ThrowJoiner:
    """Goes by the reports' own times, so that a backlog splits into the same throws as live."""

    def __init__(self) -> None:
        self._throw: _ThrowSoFar | None = None
        self._faces: dict[str, int] = {}
        self._lost_at: dict[str, float] = {}
        self._heard_at = -math.inf
        self._crew_asked_at = -math.inf
        self._found_moving_at = -math.inf

    @property
    def idle(self) -> bool:
        return self._throw is None

    @property
    def faces(self) -> dict[str, int]:
        """What each die last showed. A die that is moving shows `UNKNOWN_FACE`."""
        return dict(self._faces)

    def add(
        self, report: Report, now: float, wanted: int, settle_s: float = SETTLE_S
    ) -> list[Reading]:
        readings = []
        if cause := self._cause_of_gap(report):
            self._note_gap(report, cause)
            # A die that is found again may be in the middle of the throw that was missed.
            if report.kind != "found":
                readings = self._close(now, wanted, settle_s)
        elif self._throw and report.at >= self._throw.ends_at(wanted, settle_s):
            readings = self._close(now, wanted, settle_s)
        if report.kind == "moving" or report.kind in STOPS:
            self._note_movement(report)
        elif report.kind in ("flat", "tilted"):
            self._note_level(report)
        self._remember(report)
        return readings

    def _cause_of_gap(self, report: Report) -> Message | None:
        """Why this report shows that a throw may have gone unheard, if it does."""
        if report.kind == "gap":
            return Message("doubts.reports_lost")
        if report.kind == "restart" and self._throw:
            return Message("doubts.bridge_restarted")
        if report.kind != "found" or report.die not in self._faces:
            return None
        if report.at - self._lost_at.get(report.die, report.at) > ASLEEP_S:
            return None
        last_face = self._faces[report.die]
        if last_face == UNKNOWN_FACE:
            if report.at - self._crew_asked_at > ANOTHER_THROW_S:
                return Message("doubts.die_unheard", die=report.die)
        elif report.face != last_face:
            return Message("doubts.die_turned_unheard", die=report.die)
        return None

    def _throw_with(self, report: Report) -> _ThrowSoFar:
        """Gives the throw in progress, which begins with this report if there is none."""
        if self._throw is None:
            self._throw = _ThrowSoFar(report.at, report.resume_point)
        self._throw.resume_point = report.resume_point
        return self._throw

    def _note_gap(self, report: Report, cause: Message) -> None:
        throw = self._throw_with(report)
        throw.doubt = Message("doubts.throw_may_be_missing", cause=cause)
        throw.has_gap = True
        self._faces = dict.fromkeys(self._faces, UNKNOWN_FACE)
        self._crew_asked_at = report.at

    def _note_movement(self, report: Report) -> None:
        if report.kind in ("placed", "lost") and not self._throw:
            return
        is_new = self._throw is None
        throw = self._throw_with(report)
        if is_new and self._resumes_last_throw(report.at):
            throw.doubt = Message("doubts.may_be_same_throw")
        die = throw.dice.get(report.die)
        if report.kind == "lost" and die is None:
            return
        throw.doubt = throw.doubt or _doubt_about_die(report, die)
        if die is None:
            die = _Die(report.at)
            throw.dice[report.die] = die
        die.stop = None if report.kind == "moving" else report
        die.lies_flat = False
        die.is_tilted = False
        throw.has_rolled = throw.has_rolled or report.kind in ("rest", "cocked")

    def _resumes_last_throw(self, at: float) -> bool:
        """A die that is moving when it is found may be ending the throw that its outage cut."""
        just_asked = self._found_moving_at - self._crew_asked_at <= ANOTHER_THROW_S
        return just_asked and at - self._found_moving_at < FLIGHT_S

    def _note_level(self, report: Report) -> None:
        die = self._throw.dice.get(report.die) if self._throw else None
        if die and die.stop and die.stop.face == report.face:
            die.lies_flat = report.kind == "flat"
            die.is_tilted = report.kind == "tilted"

    def _remember(self, report: Report) -> None:
        if report.kind == "found" and report.face == UNKNOWN_FACE:
            self._found_moving_at = report.at
        if report.kind == "restart":
            self._lost_at = dict.fromkeys(self._faces, self._heard_at) | self._lost_at
        elif report.kind == "lost" and report.die in self._faces:
            self._lost_at[report.die] = report.at
        elif report.kind in ("found", "moving", "rest", "placed", "cocked"):
            self._faces.pop(report.die, None)
            self._lost_at.pop(report.die, None)
            if len(self._faces) < MOST_DICE:
                self._faces[report.die] = report.face
        self._heard_at = report.at

    def _close(self, now: float, wanted: int, settle_s: float) -> list[Reading]:
        throw = self._throw
        assert throw
        self._throw = None
        if throw.was_only_set_down:
            return []
        rested = max((stop.at for stop in throw.stops), default=throw.began)
        doubt = throw.doubt or _doubt_about_throw(throw, wanted)
        late = now - rested > settle_s + LATE_S
        if late:
            doubt = doubt or Message("doubts.arrived_late")
            doubt = Message("doubts.some_time_ago", doubt=doubt, seconds=now - rested)
        if doubt:
            self._crew_asked_at = max(self._crew_asked_at, self._heard_at)
        reading = Reading(
            SOURCE,
            throw.faces,
            throw.began,
            rested,
            doubt,
            late=late,
            saw_throw=False,
            may_be_held=not all(die.lies_flat for die in throw.dice.values()),
            resume_points={SOURCE: throw.resume_point},
        )
        return [reading]


def _doubt_about_die(report: Report, die: _Die | None) -> Message | None:
    """`die` is what this throw knew of the die before the report."""
    if report.kind == "moving" and die and die.may_have_flown_until(report.at):
        return None
    if die and die.stop and die.stop.kind != "placed":
        return Message("doubts.die_moved_again", die=report.die)
    if report.kind == "moving":
        return None
    if report.kind == "rest" and report.face not in FACES:
        return Message("doubts.die_impossible_face", die=report.die, face=report.face)
    if die is None:
        return Message("doubts.die_not_seen_to_move", die=report.die)
    if report.kind == "lost":
        return Message("doubts.die_lost_link", die=report.die)
    return None


def _doubt_about_throw(throw: _ThrowSoFar, wanted: int) -> Message | None:
    for name, die in throw.dice.items():
        if die.is_tilted or (die.stop and die.stop.kind == "cocked"):
            return Message("doubts.die_cocked", die=name)
    times = [stop.at for stop in throw.stops]
    if len(times) < len(throw.dice):
        return Message("doubts.never_rested")
    if len(times) != wanted:
        if len(times) == 1:
            return Message("doubts.one_moved")
        return Message("doubts.wrong_number_moved", moved=len(times))
    if any(stop.kind == "placed" for stop in throw.stops):
        return Message("doubts.set_down")
    last_to_move = max(die.began for die in throw.dice.values())
    if last_to_move > min(times) or max(times) - min(times) > TOGETHER_S:
        return Message("doubts.not_thrown_together")
    return None
