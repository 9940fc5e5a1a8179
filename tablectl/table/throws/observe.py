"""A sensor's reading becomes one event: a proposal, a roll that stands by itself, or a note."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum

from tablectl.language.catalogue import say
from tablectl.language.message import Message
from tablectl.language.wording import wording_of
from tablectl.rules.refusal import Refusal
from tablectl.table.events import (
    Acceptance,
    Answer,
    AnsweredThrow,
    Drawn,
    Proposed,
    ReadingNoted,
    Rolled,
    Score,
    Sighting,
    SureSighting,
    UnsureSighting,
    dice_of,
)
from tablectl.table.state import Table
from tablectl.table.throws import answers
from tablectl.table.throws.readings import Reading

MOST_WAITING = 20
# Throws that could not be put to the crew at the time are kept up to this many, some hours' play.
MOST_HELD = 500
# The crew may see the dice stop this long before a sensor does.
KEYED_EARLY_S = 0.3


class Accept(StrEnum):
    """How the house accepts a sensor's sure reading."""

    CONFIRM = "confirm"
    AUTO = "auto"
    # The crew keys every roll, and readings are only scored against theirs.
    SHADOW = "shadow"


@dataclass(frozen=True)
class Policy:
    accept: Accept = Accept.CONFIRM
    # If so, a sensor that cannot tell a throw from handling is heeded only while the dice are out.
    only_when_out: bool = False


@dataclass(frozen=True)
class KeyedThrow:
    """A roll, draw or no-roll that the crew keyed in, and when, on the readings' clock."""

    at: float
    event: AnsweredThrow


def observe(
    table: Table,
    reading: Reading,
    policy: Policy,
    keyed: KeyedThrow | None = None,
    dice_out_at: float = -math.inf,
) -> Proposed | ReadingNoted | Rolled | Drawn:
    """`keyed` is the crew's latest word, and `dice_out_at` is when they last sent the dice out."""
    reading = _with_count_checked(reading, table.game.dice_wanted)
    if keyed and keyed.at > reading.began and not reading.late:
        # The crew may have got to this throw first, and then it must not count twice.
        noted = _noted_as_keyed(reading, keyed, policy)
        if noted:
            return noted
        if policy.accept is not Accept.SHADOW:
            reading = replace(reading, doubt=_keyed_during(reading, keyed))
    if policy.accept is Accept.SHADOW:
        return ReadingNoted(sighting=_sighting(reading), score=Score.LATE if reading.late else None)
    stopped_while_out = (table.dice_out or table.roll_is_due) and reading.rested > dice_out_at
    if policy.only_when_out and not (reading.saw_throw or stopped_while_out or reading.late):
        return ReadingNoted(sighting=_sighting(reading), score=Score.NOT_OUT)
    # Dice that were already moving at the press may only have been pushed out to the shooter.
    began_while_out = table.dice_out and reading.began > dice_out_at
    if reading.saw_throw or began_while_out:
        return _standing_by_itself(table, reading, policy) or _proposal(table, reading)
    return _proposal(table, reading)


def _with_count_checked(reading: Reading, wanted: int) -> Reading:
    if reading.doubt or len(reading.faces) == wanted:
        return reading
    doubt = Message("throws.wrong_count", read=len(reading.faces), wanted=wanted)
    return replace(reading, doubt=doubt)


def _noted_as_keyed(reading: Reading, keyed: KeyedThrow, policy: Policy) -> ReadingNoted | None:
    """Gives None if this may be another throw, or if the crew should hear that it differs."""
    keyed_after_rest = keyed.at > reading.rested - KEYED_EARLY_S
    scored_another = keyed.event.answer.reading is not None
    if scored_another or not keyed_after_rest:
        return None
    sighting = _sighting(reading)
    score = answers.score(sighting, dice_of(keyed.event))
    if score is Score.MISREAD and policy.accept is not Accept.SHADOW:
        return None
    return ReadingNoted(sighting=sighting, roll=keyed.event.seq, score=score)


def _keyed_during(reading: Reading, keyed: KeyedThrow) -> Message:
    dice = dice_of(keyed.event)
    if dice:
        return Message("throws.dice_keyed_during", reading=reading.said(), dice=dice)
    return Message("throws.no_roll_keyed_during", reading=reading.said())


def _standing_by_itself(table: Table, reading: Reading, policy: Policy) -> Rolled | Drawn | None:
    """A reading never jumps the queue, since the throws before it decide what it means."""
    if reading.doubt or reading.may_be_held or table.waiting:
        return None
    answer = Answer(
        source=reading.source,
        accepted=Acceptance.AUTO,
        answers=(),
        resume_points=reading.resume_points,
    )
    try:
        event = answers.accept(table, reading.faces, answer)
    except Refusal:
        return None
    if policy.accept is Accept.AUTO:
        return event
    if isinstance(event, Rolled) and table.game.is_blank(event.result):
        return event
    return None


def _proposal(table: Table, reading: Reading) -> Proposed:
    """If nobody is answering, the oldest throw gives way, though the journal still has it.

    Late throws are counted apart, since they come all at once, before anyone could answer.
    """
    alike = [throw for throw in table.waiting if throw.held == reading.late]
    is_full = len(alike) >= (MOST_HELD if reading.late else MOST_WAITING)
    gives_way = (alike[0].seq,) if is_full else ()
    return Proposed(sighting=_sighting(reading), answers=gives_way, held=reading.late)


def _sighting(reading: Reading) -> Sighting:
    if reading.doubt:
        return UnsureSighting(
            source=reading.source,
            reason=say(reading.doubt),
            wording=wording_of(reading.doubt),
            guess=reading.faces,
            resume_points=reading.resume_points,
        )
    return SureSighting(
        source=reading.source, dice=reading.faces, resume_points=reading.resume_points
    )
