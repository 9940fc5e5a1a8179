"""Reads a die by a lesson, and decides when the shipped networks may still be heeded."""

from collections.abc import Iterator
from dataclasses import replace

import cv2

from tablectl.language.message import Message
from tablectl.vision.pictures.box import Box
from tablectl.vision.pictures.picture import Floats, Picture, Spot
from tablectl.vision.reading.dice import (
    COCKED,
    SURELY_A_DIE,
    UNCLEAR,
    Candidate,
    Die,
    Finder,
    Reader,
    together,
)
from tablectl.vision.teaching.closeup import FlatDieModel
from tablectl.vision.teaching.fitting import SAME_HUE, is_of_colour
from tablectl.vision.teaching.lesson import Lesson
from tablectl.vision.teaching.matcher import Match, Matcher
from tablectl.vision.teaching.stand_in import body_colour, read_as_an_ace
from tablectl.vision.view.lens import Lens

NEAR = 0.35  # A cocked die has its top this many edges from where a flat one would.
# These two are the sines of angles. The more that a die seems to lean, the less skew is allowed.
LEAN_AT_THE_LIMIT = 0.12
LEAST_LEAN = 0.055
MOSTLY_BODY = 0.2  # At least this share of a die shows the colour of its body.
# These are chances of being a die, as the finder gives them.
CLEAR_STRENGTH = 1.0
UNCLEAR_STRENGTH = 0.3
CLEAR_DIENESS = 0.8  # A clear match says this much, beside what the reader says.
UNLIKE_THE_TAUGHT = Message("teaching.unlike_the_taught")


class TaughtReader:
    """It is a `Finder` and a `Reader`, and wraps one of each."""

    def __init__(self, lesson: Lesson, finder: Finder, reader: Reader, lens: Lens | None) -> None:
        self.lesson = lesson
        self._finder = finder
        self._reader = reader
        self._view = FlatDieModel(lesson.edge, lesson.plane, lesson.size, lens)
        self._matcher = Matcher(lesson.patterns, self._view)
        self._bodies = [body_colour(pattern.picture) for pattern in lesson.patterns]

    def search(self, picture: Picture, box: Box, edge: float | None) -> Iterator[Candidate]:
        """The shipped finder overlooks many strange dice."""
        for match in self._matcher.matches(picture, box):
            strength = CLEAR_STRENGTH if match.is_clear else UNCLEAR_STRENGTH
            yield Candidate(self._view.under(match.fit.top), strength)
        yield from self._finder.search(picture, box, edge)

    def read(
        self, picture: Picture, spot: Spot, squeeze: Floats | None = None, way_up: float = 0.0
    ) -> Die:
        match = self._match_near(picture, spot)
        if match and match.is_clear:
            return self._read_clear_match(picture, match)
        shipped = self._reader.read(picture, spot, squeeze, way_up)
        if self._is_trusted(shipped):
            return shipped
        if match:
            die = self._read_match(picture, match)
            if die.dieness > SURELY_A_DIE:
                return die
        if match or self._has_a_taught_colour(picture, shipped.spot):
            # The networks may take a strange mark for pips, and be sure of it.
            return replace(shipped, doubt=shipped.doubt or UNLIKE_THE_TAUGHT)
        return shipped

    def _is_trusted(self, shipped: Die) -> bool:
        return not shipped.doubt and shipped.face in self.lesson.trusted_faces

    def _read_clear_match(self, picture: Picture, match: Match) -> Die:
        """Where the networks can read these dice too, they must not read another face."""
        if self.lesson.trusted_faces:
            shipped = self._view.read(self._reader, picture, self._view.under(match.fit.top))
            if self._is_trusted(shipped):
                agrees = shipped.face == match.pattern.face
                return shipped if agrees else replace(shipped, doubt=UNCLEAR)
        return self._read_match(picture, match)

    def _match_near(self, picture: Picture, spot: Spot) -> Match | None:
        top = self._view.top_of(spot)
        x, y = (round(value) for value in top.tolist())
        near = Box(x, y, x + 1, y + 1).grown(round(NEAR * self._view.edge), picture)
        return next(iter(self._matcher.matches(picture, near, top)), None)

    def _read_match(self, picture: Picture, match: Match) -> Die:
        ace = read_as_an_ace(self._reader, picture, match.fit, self._view)
        doubt = ace.doubt
        if doubt == UNCLEAR and match.fit.skew < match.pattern.limits.skew:
            doubt = None  # It is the painted pip that is unclear.
        if not doubt and not match.is_clear:
            doubt = UNCLEAR
        if not doubt and self._is_out_of_square(match, ace):
            doubt = COCKED
        dieness = together(ace.dieness, CLEAR_DIENESS) if match.is_clear else ace.dieness
        return replace(ace, face=match.pattern.face, dieness=dieness, doubt=doubt)

    def _is_out_of_square(self, match: Match, ace: Die) -> bool:
        """A dark die hides its sides, and so most of its lean. Then the shape of its top tells."""
        excess = match.fit.skew / match.pattern.limits.skew
        lean = self.lesson.plane.lean(ace, self.lesson.size)
        return excess * max(lean, LEAST_LEAN) > LEAN_AT_THE_LIMIT

    def _has_a_taught_colour(self, picture: Picture, spot: Spot) -> bool:
        side = max(2, round(0.8 * spot.edge))
        colours = cv2.getRectSubPix(picture, (side, side), (spot.x, spot.y))
        shares = (is_of_colour(colours, body, SAME_HUE).mean() for body in self._bodies)
        return bool(max(shares) > MOSTLY_BODY)
