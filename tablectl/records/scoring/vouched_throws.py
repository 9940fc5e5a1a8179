"""The throws that the crew vouched for, with their frames, for a camera to learn from."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from tablectl.journal.evidence.films import Films, UnreadableFilmError
from tablectl.journal.store import Journal
from tablectl.records.history.corrections import Correction, Corrections, cause_of, new_dice
from tablectl.records.history.replay import events_in
from tablectl.records.history.span import Span
from tablectl.rules.commands import Dice
from tablectl.table.commands import Cause
from tablectl.table.events import (
    Acceptance,
    AnsweredThrow,
    NoRollCalled,
    dice_of,
    reading_link,
)
from tablectl.vision.pictures.frames import DamagedFrame, JpegFrame
from tablectl.vision.teaching.examples import LabelledThrow


def crews_words(journal: Journal, span: Span) -> dict[int, Dice]:
    """The crew's last word on each throw, by the seq under which its film would be kept.

    A cocked throw has no dice. A roll that stood by itself is left out unless it was corrected,
    and so is a throw that was struck out for any other cause.
    """
    words: dict[int, Dice | None] = {}  # This and the next are by the seq of the answer.
    filmed_as: dict[int, int] = {}
    for event in events_in(journal, span):
        if isinstance(event, AnsweredThrow):
            words[event.seq] = _first_word(event)
        if link := reading_link(event):
            filmed_as[link.answer] = link.reading
    corrections = Corrections(journal)
    for correction in corrections.reaching(span.seqs):
        roll = corrections.first_called(correction.seq)
        if roll in words:
            words[roll] = _corrected_word(correction)
    return {filmed_as.get(seq, seq): dice for seq, dice in words.items() if dice is not None}


def examples_for(camera: int, journal: Journal, films: Films, most: int) -> list[LabelledThrow]:
    """The latest that this camera filmed at its present size, with the oldest first."""
    filmed = [seq for seq in films.seqs() if seq <= journal.seq]
    if not filmed:
        return []
    words = crews_words(journal, Span(filmed[0] - 1, journal.seq))
    newest_first = {seq: words[seq] for seq in reversed(filmed) if seq in words}
    latest = list(islice(_examples(camera, newest_first, films), most))
    return [one for one in reversed(latest) if one.frame.size == latest[0].frame.size]


def _examples(camera: int, words: dict[int, Dice], films: Films) -> Iterator[LabelledThrow]:
    for seq, dice in words.items():
        # The service may be writing this film, or deleting it.
        with suppress(UnreadableFilmError, DamagedFrame):
            for footage in films.footage(seq):
                if footage.camera == camera:
                    frame = JpegFrame(footage.frame)
                    frame.reduced(8)  # Damage shows only on decoding.
                    yield LabelledThrow(seq, frame, tuple(sorted(dice)))


def _first_word(event: AnsweredThrow) -> Dice | None:
    if isinstance(event, NoRollCalled):
        return () if event.cause is Cause.COCKED else None
    return None if event.answer.accepted is Acceptance.AUTO else dice_of(event)


def _corrected_word(correction: Correction) -> Dice | None:
    return new_dice(correction) or (() if cause_of(correction) is Cause.COCKED else None)
