"""How some tables have done, by table, day, crew and limit."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from tablectl.language.catalogue import say
from tablectl.language.message import Message
from tablectl.records.scoring.scores import FinalScore
from tablectl.records.shifts.counts import CountedSheet, TableResult, total_of
from tablectl.records.shifts.shift import Shift
from tablectl.records.shifts.stints import Stint
from tablectl.table.pace import Pace
from tablectl.table.showing.words import limits_in_words

NO_CREW = Message("reports.no_crew")
# Chips are counted for a whole session, so its win cannot be shared among its crews or limits.
SEVERAL = Message("reports.several")


@dataclass
class Performance:
    rolls: int = 0
    pace: Pace = field(default_factory=Pace)
    overrides: int = 0
    scores: Counter[FinalScore] = field(default_factory=Counter)
    sheets: list[CountedSheet] = field(default_factory=list)

    @property
    def results(self) -> dict[str, TableResult]:
        return total_of(self.sheets)

    @property
    def wrong_readings(self) -> int:
        return sum(count for score, count in self.scores.items() if score.is_wrong)

    @property
    def share_read(self) -> float | None:
        """This is the share of throws that a sensor was sure of, and that nobody overruled."""
        throws = self.scores.total() - self.scores[FinalScore.DISMISSED]
        read = self.scores[FinalScore.READ] + self.scores[FinalScore.UNCHECKED]
        return read / throws if throws else None

    def as_json(self) -> dict[str, object]:
        pace = self.pace.rolls_an_hour
        figures: dict[str, object] = {
            "rolls": self.rolls,
            "rolls_per_hour": None if pace is None else round(pace, 1),
            "playing_s": round(self.pace.seconds),
            "overrides": self.overrides,
            "scores": {score: self.scores[score] for score in FinalScore},
        }
        counted = [
            {"currency": currency, "win": result.win, "drop": result.drop, "hold": result.hold}
            for currency, result in self.results.items()
        ]
        if len(counted) > 1:
            return figures | {"by_currency": counted}
        return figures | counted[0] if counted else figures


class Breakdown:
    def __init__(self, shifts: Mapping[str, Shift]) -> None:
        """`shifts` has each table's, under the table's name."""
        self._shifts = shifts

    @property
    def total(self) -> Performance:
        return self._grouped(lambda _table, _stint: "").get("", Performance())

    @property
    def by_table(self) -> dict[str, Performance]:
        idle = {table: Performance() for table in self._shifts}
        return idle | self._grouped(lambda table, _: table)

    @property
    def by_day(self) -> dict[str, Performance]:
        """A session's win goes to the day on which it opened."""
        days = self._grouped(lambda _, stint: stint.day.isoformat(), win_goes_to_first=True)
        return dict(sorted(days.items()))

    @property
    def by_crew(self) -> dict[str, Performance]:
        return self._grouped(lambda _, stint: ", ".join(sorted(stint.crew)) or say(NO_CREW))

    @property
    def by_limit(self) -> dict[str, Performance]:
        return self._grouped(lambda _, stint: say(limits_in_words(*stint.limits, stint.currency)))

    def _grouped(
        self, name_of: Callable[[str, Stint], str], *, win_goes_to_first: bool = False
    ) -> dict[str, Performance]:
        groups = defaultdict[str, Performance](Performance)
        for table, shift in self._shifts.items():
            names = [name_of(table, stint) for stint in shift.stints.values()]
            _add_shift(groups, shift, names, win_goes_to_first)
        return dict(groups)


def _add_shift(
    groups: Mapping[str, Performance], shift: Shift, names: list[str], win_goes_to_first: bool
) -> None:
    """`names` has the group of each of the shift's stints."""
    starts = list(shift.stints)

    def name_at(seq: int) -> str:
        return names[bisect(starts, seq) - 1]

    rolls = []
    for seq, gap in shift.play.gaps():
        rolls.append(seq)
        group = groups[name_at(seq)]
        group.rolls += 1
        group.pace = group.pace.with_gap(gap)
    for event in shift.overrides:
        groups[name_at(event.seq)].overrides += 1
    for throw in shift.scores:
        groups[name_at(throw.seq)].scores[throw.score] += 1
    for sheet in shift.count_sheets:
        if sheet.result:
            closed_at = max(
                count.mends or count.seq for count in sheet.counts if count.kind == "closing"
            )
            played = rolls[bisect(rolls, sheet.number) : bisect(rolls, closed_at)]
            dealt_by = set() if win_goes_to_first else set(map(name_at, played))
            name = (
                say(SEVERAL) if len(dealt_by) > 1 else next(iter(dealt_by), name_at(sheet.number))
            )
            groups[name].sheets.append(sheet)
