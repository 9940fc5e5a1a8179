"""One throw makes one roll, however many people answer it, and however late.

Once a throw has been answered, a person's further answer is taken to be for that same throw until
a few seconds have passed or a sensor sees a new throw. That the dice have gone out again ends it
only for those who know that the throw was answered: anyone else may still be keying it. All times
are those at which things happened, and not those at which the loop got to them.

A blank that stood by itself has had no answer yet. However long it has been, dice that are keyed
before the next throw is seen may be that blank put right, or a throw that the sensor missed. The
two have different winners, so the person is asked which.
"""

import math
from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from tablectl.language.message import Message
from tablectl.rules.commands import Dice, Draw
from tablectl.rules.refusal import Reason, Refusal
from tablectl.rules.wire_hints import Omissible
from tablectl.table.commands import Confirm, NoRoll, Roll
from tablectl.table.events import (
    Acceptance,
    Amended,
    AnsweredThrow,
    DiceSentOut,
    Drawn,
    Event,
    Rolled,
    RulesChanged,
    SureSighting,
    TakingBack,
    dice_of,
)
from tablectl.table.state import Table
from tablectl.table.throws.observe import KEYED_EARLY_S
from tablectl.table.throws.readings import Reading

# Nobody answers one throw and then reads and answers the next in less time than this.
DOUBLE_TAP_S = 0.4
# The very same dice are seldom a new throw, so those are taken for a slow answer for this long.
SLOWEST_ANSWER_S = 10.0
# A slow person's first key can be a few throws old by the time that the second arrives.
THROWS_REMEMBERED = 8
ThrowAnswer = Roll | NoRoll | Confirm | Draw


class PressOrigin(NamedTuple):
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
    # It is a blank that stood by itself, which the crew may void or correct with no PIN.
    is_open: Omissible[bool] = False


class AlreadyAnswered(Refusal):
    def __init__(self, earlier: EarlierAnswer, message: Message) -> None:
        super().__init__(Reason.STALE, message)
        self.earlier = earlier


@dataclass
class _Throw:
    event: AnsweredThrow
    answered_by: PressOrigin
    # A correction changes these two.
    seq: int
    dice: Dice
    pressed_at: float
    # The time runs from here, since nobody else could know of the answer any sooner.
    recorded_at: float
    awaits_its_reading: bool
    ended_at: float = math.inf
    # These people are known to have gone on from it, and this is when.
    ended_for: dict[PressOrigin, float] = field(default_factory=dict)

    def end_for(self, sender: PressOrigin) -> float:
        return min(self.ended_at, self.ended_for.get(sender, math.inf))


class AnsweredThrows:
    def __init__(self, same_throw_s: float | None = None) -> None:
        """Unless the house sets the time, each game has its own."""
        self._same_throw_s = same_throw_s
        self._throws = deque[_Throw](maxlen=THROWS_REMEMBERED)

    def notice(
        self, event: Event, pressed_at: float, now: float, screen: str | None = None
    ) -> None:
        sender = PressOrigin(event.station, screen)
        if isinstance(event, AnsweredThrow):
            self._end_latest(pressed_at)
            self._move_on(sender, pressed_at)
            answer = event.answer
            is_unread = answer.accepted is Acceptance.KEYED and answer.reading is None
            self._throws.append(
                _Throw(event, sender, event.seq, dice_of(event), pressed_at, now, is_unread)
            )
        elif isinstance(event, DiceSentOut) and self._throws:
            self._move_on(sender, pressed_at)
            self._move_on(self._throws[-1].answered_by, pressed_at)
        elif isinstance(event, TakingBack) and event.taken_back.was_open and self._throws:
            # This is the throw's first answer, and others may yet give theirs.
            blank = self._throws.pop().event
            self._throws.append(
                _Throw(blank, sender, event.seq, dice_of(event), pressed_at, now, False)
            )
        elif isinstance(event, TakingBack):
            self._mend(event.taken_back.voids, event.seq, dice_of(event))
        elif isinstance(event, RulesChanged):
            self._throws.clear()
        elif isinstance(event, Amended):
            self._mend(event.amends, event.amends, event.dice or ())

    def _mend(self, roll: int, new_seq: int, dice: Dice) -> None:
        """Other throws are still remembered, since a slow answer to one may yet come."""
        throw = next((throw for throw in self._throws if throw.seq == roll), None)
        if throw and dice:
            throw.seq = new_seq
            throw.dice = dice
        elif throw:
            # The crew may mean to key it afresh.
            self._throws.remove(throw)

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
        sender: PressOrigin,
        pressed_at: float,
        follows: int | None,
        *,
        dice_are_moving: bool = False,
    ) -> None:
        """`follows` is an answered throw that the person has said is not this one."""
        blank = table.open_blank
        for throw in self._throws:
            if throw.seq <= (follows or 0) or (blank and throw.seq == blank.seq):
                continue
            if _names(answer, throw) or self._is_for(throw, table, answer, sender, pressed_at):
                who = throw.answered_by.station or throw.event.answer.source
                raise _already_answered(throw.seq, throw.dice, who, answer)
        if blank is None or blank.seq <= (follows or 0) or isinstance(answer, Confirm | Draw):
            return
        may_be_for_another = table.dice_out or dice_are_moving or self._is_before(blank, pressed_at)
        if isinstance(answer, NoRoll) and (answer.proposal is not None or not may_be_for_another):
            return
        raise _which_throw(blank, answer)

    def _is_before(self, blank: Rolled, pressed_at: float) -> bool:
        return any(
            throw.seq == blank.seq and pressed_at < throw.recorded_at for throw in self._throws
        )

    def _is_for(
        self,
        throw: _Throw,
        table: Table,
        answer: ThrowAnswer,
        sender: PressOrigin,
        pressed_at: float,
    ) -> bool:
        keyed = _dice_in(answer)
        repeats = bool(keyed) and _agree(keyed, throw.dice)
        seconds = self._same_throw_s
        if seconds is None:
            is_slow_answer = repeats and isinstance(answer, Roll)
            seconds = SLOWEST_ANSWER_S if is_slow_answer else table.game.same_throw_s
        since = pressed_at - throw.recorded_at
        if since >= seconds:
            return False
        next_dice = _next_sure_dice(table)
        ended_at = throw.end_for(sender)
        if pressed_at >= ended_at:
            # Whatever has been thrown since, the same dice may be a slow answer to this throw.
            may_be_behind = isinstance(answer, Roll) and sender not in throw.ended_for
            is_last = throw is self._throws[-1]
            against_sensor = is_last and bool(next_dice) and not _agree(keyed, next_dice)
            return repeats and (may_be_behind or against_sensor)
        by_same_hand = sender == throw.answered_by
        if isinstance(answer, Draw) and isinstance(throw.event, Drawn) and by_same_hand:
            # A dealer keys the players' dice one straight after another.
            return _agree(keyed, throw.dice)
        if since < DOUBLE_TAP_S or ended_at < math.inf or not table.waiting:
            return True
        # Another throw was waiting behind this one, so the answer may well be for that.
        fits_the_next = isinstance(answer, Confirm) or (bool(keyed) and _agree(keyed, next_dice))
        return not (by_same_hand or fits_the_next)

    def _move_on(self, sender: PressOrigin, at: float) -> None:
        for throw in self._throws:
            throw.ended_for.setdefault(sender, at)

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


def _which_throw(blank: Rolled, answer: Roll | NoRoll) -> AlreadyAnswered:
    keyed = _dice_in(answer)
    dice = blank.result.dice
    player = blank.result.thrown_by or 0
    agrees = _agree(keyed, dice)
    if agrees:
        message = Message("refusals.blank_stands", dice=dice, player=player)
    else:
        message = Message("refusals.which_throw", dice=dice, player=player, keyed=_in_words(keyed))
    return AlreadyAnswered(EarlierAnswer(blank.seq, dice, agrees, keyed, is_open=True), message)


def _already_answered(seq: int, dice: Dice, who: str, answer: ThrowAnswer) -> AlreadyAnswered:
    keyed = _dice_in(answer)
    stands = _in_words(dice)
    if isinstance(answer, Confirm):
        # A confirmation has no dice of its own, so it cannot differ.
        keyed = dice
    agrees = _agree(keyed, dice)
    if agrees:
        message = Message("refusals.answered_alike", who=who, stands=stands)
    else:
        message = Message(
            "refusals.answered_otherwise", who=who, stands=stands, keyed=_in_words(keyed)
        )
    return AlreadyAnswered(EarlierAnswer(seq, dice, agrees, keyed), message)


def _in_words(dice: Dice) -> Message:
    return Message("common.dice", dice=dice) if dice else Message("common.no_roll")
