"""Joins the reports of separate dice into throws."""

import math
from dataclasses import dataclass, field

from firmware_bridge.host import Report
from tablectl.table.readings import Reading

SETTLE_S = 0.3  # all dice still for this long is a throw
UNWATCHED_SETTLE_S = 1.0  # where it may stand by itself: a shooter pauses with dice in hand
OTHER_DIE_S = 1.5  # how long a lone die waits for its fellow to move
STRAGGLER_S = 8.0  # how long dice at rest wait for one that still moves
TOGETHER_S = 3.0  # dice thrown together stop within this of each other
LONGEST_S = 60.0
LATE_S = 2.5
ANOTHER_THROW_S = 2.5  # this long after the crew was told of one, a second may have been missed
ASLEEP_S = 600.0  # a die that was out of touch longer was not in play
MOST_DICE = 32
STOPS = {"rest": None, "placed": None, "cocked": "is cocked", "lost": "lost its link"}


@dataclass
class _Die:
    began: float
    stop: Report | None = None


@dataclass
class _Throw:
    began: float
    mark: str
    dice: dict[str, _Die] = field(default_factory=dict)
    doubt: str | None = None
    missed: bool = False

    @property
    def stops(self) -> list[Report]:
        return [die.stop for die in self.dice.values() if die.stop]

    def ends_at(self, wanted: int, settle_s: float) -> float:
        if not self.stops:
            return self.began + (LONGEST_S if self.dice else OTHER_DIE_S)
        last = max(stop.at for stop in self.stops)
        if len(self.stops) < len(self.dice):
            return last + STRAGGLER_S
        return last + (settle_s if len(self.dice) >= wanted else OTHER_DIE_S)


class ThrowJoiner:
    """Goes by the reports' own times, so that a backlog splits into the same throws as live."""

    def __init__(self, settle_s: float = SETTLE_S) -> None:
        self._settle_s = settle_s
        self._throw: _Throw | None = None
        self._faces: dict[str, int] = {}  # 0 where it is not known
        self._lost_at: dict[str, float] = {}
        self._heard_at = self._told_at = -math.inf

    @property
    def idle(self) -> bool:
        return self._throw is None

    def add(self, report: Report, now: float, wanted: int) -> list[Reading]:
        readings, missed = [], self._missed(report)
        if self._throw and report.at >= self._throw.ends_at(wanted, self._settle_s) and not missed:
            readings = self._close(now, wanted)
        if missed:
            throw = self._throw = self._throw or _Throw(report.at, report.mark)
            throw.doubt, throw.missed = f"{missed}, so a throw may be missing", True
            throw.mark = report.mark
            self._faces, self._told_at = dict.fromkeys(self._faces, 0), report.at
            if report.kind != "found":  # a die that is found may be in the middle of that throw
                readings = self._close(now, wanted)
        if report.kind == "moving" or report.kind in STOPS:
            self._note(report)
        self._remember(report)
        return readings

    def _missed(self, report: Report) -> str | None:
        if report.kind == "gap":
            return "reports were lost"
        if report.kind == "restart" and self._throw:
            return "the bridge restarted"
        if report.kind != "found" or report.die not in self._faces:
            return None
        if report.at - self._lost_at.get(report.die, report.at) > ASLEEP_S:
            return None
        if known := self._faces[report.die]:
            return (
                f"die {report.die} turned while it was out of touch"
                if report.face != known
                else None
            )
        untold = report.at - self._told_at > ANOTHER_THROW_S
        return f"die {report.die} was out of touch" if untold else None

    def _remember(self, report: Report) -> None:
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

    def _note(self, report: Report) -> None:
        if report.kind in ("placed", "lost") and not self._throw:
            return
        throw = self._throw = self._throw or _Throw(report.at, report.mark)
        throw.mark, known = report.mark, report.die in throw.dice
        if report.kind == "lost" and not known:
            return
        die = throw.dice.setdefault(report.die, _Die(report.at))
        if die.stop and die.stop.kind != "placed":
            doubt = "moved again after it stopped"
        elif report.kind == "moving":
            doubt = None
        elif report.kind == "rest" and not 1 <= report.face <= 6:
            doubt = f"reported a face of {report.face}"
        else:
            doubt = STOPS[report.kind] if known else "stopped, but was not seen to move"
        die.stop = None if report.kind == "moving" else report
        throw.doubt = throw.doubt or (doubt and f"die {report.die} {doubt}")

    def _close(self, now: float, wanted: int) -> list[Reading]:
        throw, self._throw = self._throw, None
        assert throw
        stops = throw.stops
        if (
            throw.dice
            and not throw.missed
            and [stop.kind for stop in stops] == ["placed"] * len(throw.dice)
        ):
            return []
        rested = max((stop.at for stop in stops), default=throw.began)
        doubt, late = throw.doubt or _doubt(throw, wanted), now - rested > LATE_S
        if late:
            doubt = f"{doubt or 'this throw arrived late'} ({now - rested:.0f} s ago)"
        self._told_at = max(self._told_at, self._heard_at) if doubt else self._told_at
        faces = tuple(sorted(s.face for s in stops if s.kind == "rest" and 1 <= s.face <= 6))
        marks = {"serial": throw.mark}
        return [Reading("serial", faces, throw.began, rested, doubt, late, False, marks)]


def _doubt(throw: _Throw, wanted: int) -> str | None:
    times = [stop.at for stop in throw.stops]
    if len(times) < len(throw.dice):
        return "a die never came to rest"
    if len(times) != wanted:
        return "only one die moved" if len(times) == 1 else f"{len(times)} dice moved"
    if any(stop.kind == "placed" for stop in throw.stops):
        return "a die was set down, not thrown"
    last_to_move = max(die.began for die in throw.dice.values())
    if last_to_move > min(times) or max(times) - min(times) > TOGETHER_S:
        return "the dice were not thrown together"
    return None
