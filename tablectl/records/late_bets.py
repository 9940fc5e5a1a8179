"""The bets that a supervisor let in after the betting had closed."""

from tablectl.journal.store import Journal
from tablectl.records.mendings import Mendings
from tablectl.records.search import events_marked
from tablectl.rules.results import DrawResult, RollResult
from tablectl.table.events import Event, Played, Rolled
from tablectl.table.timeline import moves_back


class LateBets:
    def __init__(self, journal: Journal, mendings: Mendings) -> None:
        self._journal = journal
        self._mendings = mendings
        self._seqs = set(events_marked(journal, "late"))

    def behind(self, event: Event, roll: int | None) -> list[Played]:
        """Those that bear on the money of this event, which is about this roll."""
        if isinstance(event, Played) and event.late:
            return [event]
        return self.before(roll) if roll else []

    def before(self, roll: int) -> list[Played]:
        """Those let in for this roll or, if it decided a round, for any throw of that round."""
        event = self._journal.event(roll) if self._seqs else None
        if not isinstance(event, Rolled):
            return []
        results = [event.result, *self._mendings.later_results(roll)]
        decides_round = any(result.ends_round or result.awaits_choice for result in results)
        found = []
        for move in moves_back(self._journal, roll - 1):
            if isinstance(move.result, DrawResult) or move.result.ends_round:
                break
            if isinstance(move.result, RollResult) and not decides_round:
                break
            if move.seq in self._seqs:
                found.append(self._journal.event(move.seq))
        return [bet for bet in reversed(found) if isinstance(bet, Played)]
