"""What each void, correction and amendment did to the rolls and commands that stood before it.

A correction has a `seq` of its own, but it is still the same roll. So the records know each roll by
the `seq` under which it was first called.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from tablectl.journal.index import first_calls
from tablectl.journal.store import Journal
from tablectl.rules.commands import Dice
from tablectl.rules.game import Game
from tablectl.rules.results import Outcome, Result, RollResult
from tablectl.table.commands import Cause
from tablectl.table.corrections.timeline import moves_back
from tablectl.table.events import Amended, Corrected, ReplayedRoll, SlipUndone, Voided
from tablectl.table.money import payments_in

Correction = Voided | Corrected | Amended

# What became of rolls is worked out for this many events at a time.
EVENTS_IN_A_STRETCH = 1000
STRETCHES_KEPT = 4


class CorrectedResult(NamedTuple):
    """A roll or command as a correction left it, and the game in which it was then made."""

    result: Result
    game_before: Game


class ChangedMove(NamedTuple):
    """A roll or command that a correction took back, or played again."""

    # This is the roll as it was first called, or the command.
    origin: int
    old: Result
    # There is none if it no longer stands.
    new: CorrectedResult | None
    # This is the roll itself, or the roll that the command followed.
    roll: int

    @property
    def result(self) -> Result | None:
        return self.new.result if self.new else None

    @property
    def matters(self) -> bool:
        """Most of what an amendment plays again comes out as it did before."""
        old = self.old
        new = self.result
        if new is None or payments_in(old) != payments_in(new):
            return True
        if isinstance(old, RollResult) and isinstance(new, RollResult):
            return (old.dice, old.outcome, old.areas) != (new.dice, new.outcome, new.areas)
        return False


class _Effects:
    """What some corrections, which are given in order, did to the rolls before them."""

    def __init__(self, corrections: "Corrections", events: Iterable[Correction]) -> None:
        self.taken_back_by: dict[int, int] = {}
        self.later_results: dict[int, list[RollResult]] = {}
        latest_word: dict[int, int] = {}
        for event in events:
            roll = corrections.first_called(event.seq)
            self.taken_back_by[latest_word.get(roll, roll)] = event.seq
            latest_word[roll] = event.seq
            for seq in _called_off(event):
                self.taken_back_by[seq] = event.seq
            for seq, result in _new_rolls(event):
                self.later_results.setdefault(corrections.first_called(seq), []).append(result)


class Corrections:
    """All that a journal holds. Only those that bear on a question are read."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._first_called = first_calls(journal.indexed().marks)
        self._effects_in_stretch = lru_cache(STRETCHES_KEPT)(self._work_out_stretch)

    def reaching(self, seqs: range) -> Iterator[Correction]:
        """Those that lie among these events, or come later and go back to them or beyond."""
        for seq, roll in self._first_called.items():
            if seq >= seqs.start and roll < seqs.stop:
                event = self._journal.event(seq)
                assert isinstance(event, Correction)
                yield event

    def _work_out_stretch(self, number: int) -> _Effects:
        start = number * EVENTS_IN_A_STRETCH
        return _Effects(self, self.reaching(range(start, start + EVENTS_IN_A_STRETCH)))

    def _effects_on(self, seq: int) -> _Effects:
        return self._effects_in_stretch(seq // EVENTS_IN_A_STRETCH)

    def first_called(self, seq: int) -> int:
        """The roll that this event is, or that it mends."""
        return self._first_called.get(seq, seq)

    def taken_back_by(self, seq: int) -> int | None:
        """The event that replaced or struck out the dice which this one gave."""
        return self._effects_on(seq).taken_back_by.get(seq)

    def outcome_now(self, seq: int, recorded: Outcome) -> Outcome | None:
        """What the dice which this event gave now mean, if they still stand."""
        if self.taken_back_by(seq):
            return None
        later = self.later_results(self.first_called(seq))
        return later[-1].outcome if later else recorded

    def later_results(self, roll: int) -> list[RollResult]:
        """Each result that the roll has been given since it was first called."""
        return self._effects_on(roll).later_results.get(roll, [])

    def changes(self, event: Correction | SlipUndone) -> list[ChangedMove]:
        """The first is to the move that the event names. The rest are to all that had followed."""
        target = _target(event)
        stood = []
        for move in moves_back(self._journal, event.seq - 1):
            stood.append(move)
            if move.seq == target:
                break
        standing = dict(_standing_after(event))
        roll = self.first_called(target)
        changes = []
        for move in reversed(stood):
            origin = self.first_called(move.seq)
            if isinstance(move.result, RollResult):
                roll = origin
            changes.append(ChangedMove(origin, move.result, standing.get(move.seq), roll))
        return changes

    def affecting(self, origins: range) -> Iterator[Correction]:
        """The corrections that came after all these events, and changed any of them."""
        for event in self.reaching(range(origins.stop, origins.stop)):
            roll = self.first_called(event.seq)
            if roll in origins or any(
                change.origin in origins and change.matters for change in self.changes(event)
            ):
                yield event


def new_roll(event: Correction) -> RollResult | None:
    """The roll that the event puts in place of the one that it names."""
    return dict(_new_rolls(event)).get(_target(event))


def new_dice(event: Correction) -> Dice:
    roll = new_roll(event)
    return roll.dice if roll else ()


def reason_for(event: Correction) -> str:
    return event.reason if isinstance(event, Amended) else event.taken_back.reason


def cause_of(event: Correction) -> Cause | None:
    return event.cause if isinstance(event, Amended) else event.taken_back.cause


def _target(event: Correction | SlipUndone) -> int:
    if isinstance(event, SlipUndone):
        return event.undoes
    return event.amends if isinstance(event, Amended) else event.taken_back.voids


def _called_off(event: Correction) -> list[int]:
    """The later rolls that no longer stand, because their round's bets went back."""
    if not isinstance(event, Amended):
        return []
    return [seq for seq in event.struck if seq != event.amends]


def _new_rolls(event: Correction) -> list[tuple[int, RollResult]]:
    if isinstance(event, Amended):
        rows = event.replay.replayed
        return [(row.seq, row.result) for row in rows if isinstance(row, ReplayedRoll)]
    return [(_target(event), event.result)] if isinstance(event, Corrected) else []


def _standing_after(event: Correction | SlipUndone) -> Iterator[tuple[int, CorrectedResult]]:
    if isinstance(event, Corrected):
        yield _target(event), CorrectedResult(event.result, event.taken_back.restored.game)
    elif isinstance(event, Amended | SlipUndone):
        game = event.replay.restored.game
        for move in event.replay.replayed:
            game = move.game_before or game
            yield move.seq, CorrectedResult(move.result, game)
            game = game.after(move.result)
