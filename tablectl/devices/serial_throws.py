"""Joins the reports of separate dice into throws."""

from dataclasses import dataclass, field

from firmware_bridge.host import Report
from tablectl.table.readings import Reading

SETTLE_S = 0.3  # all dice still for this long is a throw
OTHER_DIE_S = 1.5  # how long a lone die waits for its fellow to move
STRAGGLER_S = 8.0  # how long dice at rest wait for one that still moves
TOGETHER_S = 3.0  # dice thrown together stop within this of each other
LONGEST_S = 60.0
LATE_S = 2.5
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

    @property
    def stops(self) -> list[Report]:
        return [die.stop for die in self.dice.values() if die.stop]

    def ends_at(self, wanted: int) -> float:
        if not self.stops:
            return self.began + LONGEST_S
        last = max(stop.at for stop in self.stops)
        if len(self.stops) < len(self.dice):
            return last + STRAGGLER_S
        return last + (SETTLE_S if len(self.dice) >= wanted else OTHER_DIE_S)


class ThrowJoiner:
    """Goes by the reports' own times, so that a backlog splits into the same throws as live."""

    def __init__(self) -> None:
        self._throw: _Throw | None = None

    @property
    def idle(self) -> bool:
        return self._throw is None

    def add(self, report: Report, now: float, wanted: int) -> list[Reading]:
        readings = []
        if report.kind == "gap" or (report.kind == "restart" and self._throw):
            self._throw = self._throw or _Throw(report.at, report.mark)
            lost = "reports were lost" if report.kind == "gap" else "the bridge restarted"
            self._throw.doubt = f"{lost}, so a throw may be missing"
            readings = self._close(now, wanted)
        elif self._throw and report.at >= self._throw.ends_at(wanted):
            readings = self._close(now, wanted)
        if report.kind == "moving" or report.kind in STOPS:
            self._note(report)
        return readings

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
        if throw.dice and [stop.kind for stop in stops] == ["placed"] * len(throw.dice):
            return []
        rested = max((stop.at for stop in stops), default=throw.began)
        doubt, late = throw.doubt or _doubt(throw, wanted), now - rested > LATE_S
        if late:
            doubt = f"{doubt or 'this throw arrived late'} ({now - rested:.0f} s ago)"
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
