"""The bets that a supervisor let in after the betting had closed."""

from tablectl.journal.index import LATE
from tablectl.journal.store import Journal
from tablectl.records.history.corrections import Corrections
from tablectl.records.history.search import seqs_named
from tablectl.rules.results import DrawResult, RollResult
from tablectl.table.corrections.timeline import moves_back
from tablectl.table.events import Event, Played, Rolled, replay_of

# A late bet is booked within its own round, which has fewer events than this.
LONGEST_ROUND = 10_000


class LateBets:
    def __init__(self, journal: Journal, corrections: Corrections) -> None:
        self._journal = journal
        self._corrections = corrections
        self._seqs = set(seqs_named(journal, LATE))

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
        results = [event.result, *self._corrections.later_results(roll)]
        decides_round = any(result.ends_round or result.awaits_choice for result in results)
        found = self._booked_ahead_of(roll) if decides_round else []
        for move in moves_back(self._journal, roll - 1):
            if isinstance(move.result, DrawResult) or move.result.ends_round:
                break
            if isinstance(move.result, RollResult) and not decides_round:
                break
            if move.seq in self._seqs:
                found.append(self._journal.event(move.seq))
        return [bet for bet in reversed(found) if isinstance(bet, Played)]

    def _booked_ahead_of(self, roll: int) -> list[Event]:
        """Those booked after the roll, while it was taken for a blank. The newest is first."""
        seqs = [seq for seq in self._seqs if roll < seq <= roll + LONGEST_ROUND]
        later = [self._journal.event(seq) for seq in sorted(seqs, reverse=True)]
        return [
            bet
            for bet in later
            if (replay := replay_of(bet))
            and any(self._corrections.first_called(row.seq) == roll for row in replay.replayed)
        ]
