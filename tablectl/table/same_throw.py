"""One throw makes one roll, however many people answer it, and however late.

Once a throw has been answered, a person's further answer is taken to be for that same throw until
a few seconds have passed or a sensor sees a new throw. That the dice have gone out again ends it
only for those who know that the throw was answered: anyone else may still be keying it. All times
are those at which things happened, and not those at which the loop got to them.
"""

import math
from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from tablectl.language.message import Message
from tablectl.rules.commands import Dice, Draw
from tablectl.rules.refusal import Reason, Refusal
from tablectl.table.commands import Confirm, NoRoll, Roll
from tablectl.table.events import (
    Acceptance,
    Amended,
    AnsweredThrow,
    Corrected,
    DiceSentOut,
    Drawn,
    Event,
    RulesChanged,
    SureSighting,
    Voided,
    dice_of,
)
from tablectl.table.observe import KEYED_EARLY_S
from tablectl.table.readings import Reading
from tablectl.table.state import Table

# Nobody answers one throw and then reads and answers the next in less time than this.
DOUBLE_TAP_S = 0.4
# A slow person's first key can be a few throws old by the time that the second arrives.
THROWS_REMEMBERED = 8
ThrowAnswer = Roll | NoRoll | Confirm | Draw


class Sender(NamedTuple):
    """Where a press was made."""

    station: str | None
    screen: str | None = None


@dataclass(frozen=True)
class EarlierAnswer:
    """What a throw was already answered as. A no-roll has no dice."""

    seq: int
    dice: Dice
    agrees: bool
    # This is what the refused answer said.
    keyed: Dice


class AlreadyAnswered(Refusal):
    def __init__(self, earlier: EarlierAnswer, message: Message) -> None:
        super().__init__(Reason.STALE, message)
        self.earlier = earlier


@dataclass
class _Throw:
    event: AnsweredThrow
    answered_by: Sender
    # A correction changes these two.
    seq: int
    dice: Dice
    pressed_at: float
    # The time runs from here, since nobody else could know of the answer any sooner.
    recorded_at: float
    awaits_its_reading: bool
    ended_at: float = math.inf
    # For those who know that it was answered, it ended as soon as the dice went out again.
    ended_for: dict[Sender, float] = field(default_factory=dict)

    def end_for(self, sender: Sender) -> float:
        return min(self.ended_at, self.ended_for.get(sender, math.inf))


class AnsweredThrows:
    def __init__(self, same_throw_s: float | None = None) -> None:
        """Unless the house sets the time, each game has its own."""
        self._same_throw_s = same_throw_s
        self._throws = deque[_Throw](maxlen=THROWS_REMEMBERED)

    def notice(
        self, event: Event, pressed_at: float, now: float, screen: str | None = None
    ) -> None:
        sender = Sender(event.station, screen)
        if isinstance(event, AnsweredThrow):
            self._end_latest(pressed_at)
            answer = event.answer
            is_unread = answer.accepted is Acceptance.KEYED and answer.reading is None
            self._throws.append(
                _Throw(event, sender, event.seq, dice_of(event), pressed_at, now, is_unread)
            )
        elif isinstance(event, DiceSentOut) and self._throws:
            latest = self._throws[-1]
            latest.ended_for.setdefault(sender, pressed_at)
            latest.ended_for.setdefault(latest.answered_by, pressed_at)
        elif isinstance(event, Voided | Amended | RulesChanged):
            # The crew means to key the throw afresh.
            self._throws.clear()
        elif isinstance(event, Corrected) and self._throws:
            latest = self._throws[-1]
            if latest.seq == event.taken_back.voids:
                latest.seq = event.seq
                latest.dice = event.result.dice

    def notice_reading(self, reading: Reading) -> None:
        """A reading is of a new throw, unless the crew keyed this one before the sensor spoke."""
        if not self._throws:
            return
        latest = self._throws[-1]
        if latest.awaits_its_reading and reading.began < latest.pressed_at:
            latest.awaits_its_reading = False
        else:
            self._end_latest(reading.rested - KEYED_EARLY_S)

    def check(
        self,
        table: Table,
        answer: ThrowAnswer,
        sender: Sender,
        pressed_at: float,
        follows: int | None,
    ) -> None:
        """`follows` is an answered throw that the person has said is not this one."""
        for throw in self._throws:
            if follows is not None and throw.seq <= follows:
                continue
            if _names(answer, throw) or self._is_for(throw, table, answer, sender, pressed_at):
                raise _already_answered(throw, answer)

    def _is_for(
        self, throw: _Throw, table: Table, answer: ThrowAnswer, sender: Sender, pressed_at: float
    ) -> bool:
        seconds = table.game.same_throw_s if self._same_throw_s is None else self._same_throw_s
        since = pressed_at - throw.recorded_at
        if since >= seconds:
            return False
        keyed = _dice_in(answer)
        next_dice = _next_sure_dice(table)
        ended_at = throw.end_for(sender)
        if pressed_at >= ended_at:
            # The last throw's dice, against a sensor that is sure of others, are a slow answer.
            repeats = _agree(keyed, throw.dice) and throw is self._throws[-1]
            return bool(keyed and next_dice and repeats and not _agree(keyed, next_dice))
        by_same_hand = sender == throw.answered_by
        if isinstance(answer, Draw) and isinstance(throw.event, Drawn) and by_same_hand:
            # A dealer keys the players' dice one straight after another.
            return _agree(keyed, throw.dice)
        if since < DOUBLE_TAP_S or ended_at < math.inf or not table.waiting:
            return True
        # Another throw was waiting behind this one, so the answer may well be for that.
        fits_the_next = isinstance(answer, Confirm) or (bool(keyed) and _agree(keyed, next_dice))
        return not (by_same_hand or fits_the_next)

    def _end_latest(self, at: float) -> None:
        if self._throws:
            latest = self._throws[-1]
            latest.ended_at = min(latest.ended_at, at)


def _names(answer: ThrowAnswer, throw: _Throw) -> bool:
    return not isinstance(answer, Draw) and answer.proposal in throw.event.answer.answers


def _dice_in(answer: ThrowAnswer) -> Dice:
    match answer:
        case Roll(dice):
            return dice
        case Draw(die=die):
            return (die,)
        case NoRoll() | Confirm():
            return ()


def _next_sure_dice(table: Table) -> Dice:
    if table.proposal and isinstance(table.proposal.sighting, SureSighting):
        return table.proposal.sighting.dice
    return ()


def _agree(some: Dice, others: Dice) -> bool:
    return sorted(some) == sorted(others)


def _already_answered(throw: _Throw, answer: ThrowAnswer) -> AlreadyAnswered:
    keyed = _dice_in(answer)
    who = throw.event.station or throw.event.answer.source
    stands = _in_words(throw.dice)
    if isinstance(answer, Confirm):
        # A confirmation has no dice of its own, so it cannot differ.
        keyed = throw.dice
    agrees = _agree(keyed, throw.dice)
    if agrees:
        message = Message("refusals.answered_alike", who=who, stands=stands)
    else:
        message = Message(
            "refusals.answered_otherwise", who=who, stands=stands, keyed=_in_words(keyed)
        )
    return AlreadyAnswered(EarlierAnswer(throw.seq, throw.dice, agrees, keyed), message)


def _in_words(dice: Dice) -> Message:
    return Message("common.dice", dice=dice) if dice else Message("common.no_roll")
