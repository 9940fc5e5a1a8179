"""The sensors' readings against the crew's last word on each throw."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from tablectl.records.history.corrections import Correction, cause_of, new_dice
from tablectl.rules.commands import Dice
from tablectl.table.commands import Cause
from tablectl.table.events import (
    Acceptance,
    AnsweredThrow,
    Event,
    JournalRestored,
    NoRollCalled,
    Proposed,
    ReadingNoted,
    Score,
    SureSighting,
    Voided,
    dice_of,
    reading_link,
)


class FinalScore(StrEnum):
    """An event's own `Score` is given on the spot. This one allows for every later correction."""

    # The sensor was sure, and the crew's roll was the same.
    READ = "read"
    # It was sure, and the roll stood by itself.
    UNCHECKED = "unchecked"
    # It was unsure, and the crew keyed a roll.
    UNSURE = "unsure"
    # It was silent, though in working order, and the crew keyed a roll.
    MISSED = "missed"
    # It was unsure with no roll to match. Or the crew called no roll and gave a cause or a reason,
    # or took the roll back as `short` or `off_table`.
    DISMISSED = "dismissed"
    # It was sure, and the crew's roll differed, or they called no roll or voided it as `cocked`.
    MISREAD = "misread"
    # It was sure, and no roll matches it, or that roll was voided or struck out.
    INVENTED = "invented"

    @property
    def is_wrong(self) -> bool:
        return self in (FinalScore.MISREAD, FinalScore.INVENTED)


class ScoredThrow(NamedTuple):
    # This is the seq of the reading, or of the roll if no sensor reported it.
    seq: int
    score: FinalScore
    # There are none if the sensor was unsure or silent.
    sensors_dice: Dice
    # There are none if no roll stands for this throw.
    crews_dice: Dice


class FinalAnswer(NamedTuple):
    """What the crew made of a throw in the end."""

    dice: Dice
    stood_by_itself: bool = False
    cause: Cause | None = None
    # The crew called no roll, and said why.
    explained: bool = False
    corrected: bool = False
    unwatched: bool = False


class Scorer:
    """Give it a span's events in order, and then ask for the scores."""

    def __init__(self) -> None:
        # All of these are by seq. An unsure reading has no dice.
        self._readings: dict[int, Dice] = {}
        self._answers: dict[int, FinalAnswer] = {}
        self._answer_to_reading: dict[int, int] = {}

    def add(self, event: Event) -> None:
        if link := reading_link(event):
            self._answer_to_reading[link.reading] = link.answer
        if isinstance(event, AnsweredThrow):
            self._add_answer(event)
        elif isinstance(event, Proposed | ReadingNoted):
            self._add_reading(event)
        elif isinstance(event, JournalRestored):
            # The crew's word on any throw that was waiting has been lost.
            answered = self._answer_to_reading
            latest = max(self._answers, default=0)
            for seq in [seq for seq in self._readings if seq > latest and seq not in answered]:
                del self._readings[seq]

    def correct(self, roll: int, event: Correction) -> None:
        """The crew has changed its word on this roll. Those that follow it keep their own dice."""
        word = self._answers.get(roll)
        if word is None:
            return
        # It is the first correction that says what was wrong with the throw itself.
        cause = word.cause if word.corrected else cause_of(event)
        word = word._replace(dice=new_dice(event), cause=cause, corrected=True)
        if isinstance(event, Voided) and event.taken_back.was_open:
            # This is a call of no roll, like any other.
            word = word._replace(explained=bool(cause or event.taken_back.reason))
        self._answers[roll] = word

    def scores(self) -> list[ScoredThrow]:
        """A table where no sensor spoke has no scores, since nothing was there to miss a roll."""
        if not self._readings:
            return []
        return [*self._scored_readings(), *self._missed_rolls()]

    def _add_answer(self, event: AnsweredThrow) -> None:
        self._answers[event.seq] = _first_word(event)
        if event.answer.accepted is Acceptance.AUTO:
            self._readings[event.seq] = dice_of(event)

    def _add_reading(self, event: Proposed | ReadingNoted) -> None:
        if isinstance(event, ReadingNoted) and event.score in (Score.LATE, Score.NOT_OUT):
            return
        sighting = event.sighting
        self._readings[event.seq] = sighting.dice if isinstance(sighting, SureSighting) else ()

    def _scored_readings(self) -> Iterator[ScoredThrow]:
        latest_answer = max(self._answers, default=0)
        for seq, dice in self._readings.items():
            answered_by = self._answer_to_reading.get(seq)
            if answered_by is None:
                # A reading since the crew's latest answer may yet get its own.
                if seq < latest_answer:
                    score = FinalScore.INVENTED if dice else FinalScore.DISMISSED
                    yield ScoredThrow(seq, score, dice, ())
            elif answered_by in self._answers:
                answer = self._answers[answered_by]
                yield ScoredThrow(seq, _score(dice, answer), dice, answer.dice)

    def _missed_rolls(self) -> Iterator[ScoredThrow]:
        with_a_reading = set(self._answer_to_reading.values())
        for seq, answer in self._answers.items():
            if answer.dice and not answer.unwatched and seq not in with_a_reading:
                yield ScoredThrow(seq, FinalScore.MISSED, (), answer.dice)


def _first_word(event: AnsweredThrow) -> FinalAnswer:
    if isinstance(event, NoRollCalled):
        return FinalAnswer((), cause=event.cause, explained=bool(event.cause or event.reason))
    stood_by_itself = event.answer.accepted is Acceptance.AUTO
    return FinalAnswer(dice_of(event), stood_by_itself, unwatched=event.answer.unwatched)


def _score(read: Dice, answer: FinalAnswer) -> FinalScore:
    if not read:
        return FinalScore.UNSURE if answer.dice else FinalScore.DISMISSED
    if answer.dice:
        if sorted(read) != sorted(answer.dice):
            return FinalScore.MISREAD
        return FinalScore.UNCHECKED if answer.stood_by_itself else FinalScore.READ
    # A sensor should doubt a cocked die, but only the crew can judge any other kind of bad throw.
    if answer.cause is Cause.COCKED:
        return FinalScore.MISREAD
    was_thrown = answer.explained or answer.cause in (Cause.SHORT, Cause.OFF_TABLE)
    return FinalScore.DISMISSED if was_thrown else FinalScore.INVENTED
