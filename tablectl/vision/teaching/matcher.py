"""Finds the top faces in a picture that are like a lesson's patterns, and says which each is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tablectl.vision.pictures.box import Box
from tablectl.vision.pictures.picture import Floats, Picture
from tablectl.vision.teaching.closeup import Closeup, FlatDieModel
from tablectl.vision.teaching.fitting import Fit, Stencil, windows
from tablectl.vision.teaching.lesson import Pattern
from tablectl.vision.teaching.search import Search

REACH = 2  # The search is right to within this many of a close-up's pixels.
RIVALS = 3
MOST_SKEW = 0.45
# These three are unlikenesses.
SOMEWHAT_ALIKE = 0.22
HOPELESS = 0.28
ROUGHLY_UNLIKE = 0.3
CLEAR_LEAD = 2.0  # Any other face must have this many times the misfit.
SIZES_DIFFER = 1.22
SAME_DIE = 0.7  # Two matches within this many edges are of one die.


@dataclass(frozen=True, eq=False)
class Match:
    pattern: Pattern
    fit: Fit
    rival_misfit: float  # This is the misfit of the next best face.

    @property
    def is_clear(self) -> bool:
        """Whether it is as like its pattern as the taught dice were, and like no other face."""
        fit = self.fit
        limits = self.pattern.limits
        return (
            fit.unlikeness < limits.unlikeness
            and fit.blemish < limits.blemish
            and 1 / SIZES_DIFFER < fit.scale < SIZES_DIFFER
            and self.rival_misfit > CLEAR_LEAD * fit.misfit
        )


class Matcher:
    def __init__(self, patterns: Sequence[Pattern], view: FlatDieModel) -> None:
        self._view = view
        self._stencils = {pattern: Stencil(pattern.picture) for pattern in patterns}
        self._search = Search(list(self._stencils.values()), view.edge)

    def matches(self, picture: Picture, box: Box, *expected: Floats) -> list[Match]:
        """One for each die in the box, with the best first. `expected` tops are tried as well."""
        tops = [*expected, *self._search.peaks(picture, box)]
        tried = (self._match_at(picture, top) for top in tops)
        found = sorted(filter(None, tried), key=lambda match: match.fit.unlikeness)
        kept = []
        while found:
            best = found[0]
            same_die = [match for match in found if self._is_on(best, match.fit.top)]
            found = [match for match in found if match not in same_die]
            # One face may be a part of another, as V is of VI, and so match a little way off.
            rivals = [one.fit.misfit for one in same_die if one.pattern.face != best.pattern.face]
            kept.append(replace(best, rival_misfit=min([best.rival_misfit, *rivals])))
        return kept

    def _is_on(self, match: Match, top: Floats) -> bool:
        return math.dist(match.fit.top, top) < SAME_DIE * self._view.edge

    def _match_at(self, picture: Picture, top: Floats) -> Match | None:
        rough = self._rough_fits(Closeup(picture, top, self._view))
        coloured = (pattern for pattern, fit in rough.items() if fit.has_the_colours)
        leader = next(coloured, None)
        if leader is None or rough[leader].unlikeness > ROUGHLY_UNLIKE:
            return None
        fits = {leader: rough[leader].refined()}
        if fits[leader].unlikeness > HOPELESS:
            return None
        # A face is a rival whatever its colours, since glare may have washed out the true one's.
        others = [pattern for pattern in rough if pattern.face != leader.face]
        fits |= {pattern: rough[pattern].refined() for pattern in others[:RIVALS]}
        eligible = [one for one, fit in fits.items() if one is leader or fit.has_the_colours]
        best = min(eligible, key=lambda pattern: fits[pattern].unlikeness)
        if fits[best].unlikeness > SOMEWHAT_ALIKE or fits[best].skew > MOST_SKEW:
            return None
        rivals = [fit.misfit for pattern, fit in fits.items() if pattern.face != best.face]
        return Match(best, fits[best], min(rivals, default=1.0))

    def _rough_fits(self, closeup: Closeup) -> dict[Pattern, Fit]:
        """Every pattern's, with the best first."""
        values, shifts = windows(closeup, REACH)
        rough = {one: stencil.rough_pose(values, shifts) for one, stencil in self._stencils.items()}
        likeliest = sorted(rough, key=lambda pattern: -rough[pattern][0])
        return {one: Fit(self._stencils[one], closeup, rough[one][1]) for one in likeliest}
