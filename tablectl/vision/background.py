"""The cloth as it lately looked, at low resolution, and what is over it now."""

import cv2
import numpy as np

from tablectl.vision.box import Box
from tablectl.vision.changes import Expected, box_of, in_the_light_of, outlines
from tablectl.vision.nets import Picture

BROAD = 0.06  # of the view's long side: longer than any die
LEARN_EVERY_S = 0.7
LEARN_RATE = 0.45
AROUND, BRIDGE = np.ones((5, 5), np.uint8), np.ones((11, 11), np.uint8)


class Background:
    """It remembers what lay under a thing that became part of it, such as a chip or a lit lamp."""

    def __init__(self, at: float, small: Picture) -> None:
        self._cloth, self._under = small.copy(), small.copy()
        self._hides = np.zeros(small.shape[:2], np.uint8)
        self._learnt_at = at
        self._expected: Expected | None = None

    def relit(self, small: Picture) -> Picture:
        return in_the_light_of(self._cloth, small)

    def solid(self, at: float, small: Picture) -> Picture:
        """A mask of what is neither cloth nor shadow. The rest is learnt, slowly."""
        self._expected = self._expected or Expected(self._cloth)
        solid, busy = self._expected.changed(small), []
        for outline in outlines(solid) if cv2.countNonZero(solid) else ():
            # Shadows are dropped only from broad shapes: a grey die on grey cloth looks like one.
            broad = (box := box_of(outline)).length > BROAD * max(solid.shape)
            if not broad or self._drop_shadows(solid, small, outline, box):
                busy.append(outline)
        if at - self._learnt_at > LEARN_EVERY_S:
            bare = cv2.drawContours(np.ones_like(solid), busy, -1, (0,), cv2.FILLED)
            blended = cv2.addWeighted(self._cloth, 1 - LEARN_RATE, small, LEARN_RATE, 0)
            cv2.copyTo(blended, bare, self._cloth)
            self._learnt_at, self._expected = at, None
        return solid

    def _drop_shadows(self, solid: Picture, small: Picture, outline: Picture, box: Box) -> bool:
        """False if the shape was next to nothing else."""
        changed = cv2.bitwise_and(box.mask(outline), box.of(solid))
        within = np.flatnonzero(changed > 0)
        rows, columns = np.divmod(within, box.width)
        pixels = (rows + box.top) * solid.shape[1] + columns + box.left
        lit, known = (
            np.ascontiguousarray(picture.reshape(-1, 3).take(pixels, 0).T, np.float32)
            for picture in (small, self._cloth)
        )
        gain = (lit * known).sum(0) / ((known * known).sum(0) + 1)
        error = np.abs(lit - known * gain).max(0)
        shaded = (error < 8 + 0.12 * lit.max(0)) & (gain > 0.3) & (gain < 2)
        changed.flat[within[shaded]] = 0
        # Skin over pale print looks like shadow too, and would cut an arm into pieces.
        shaded = cv2.morphologyEx(changed, cv2.MORPH_CLOSE, BRIDGE).take(within) == 0
        solid.flat[pixels[shaded]] = 0
        return bool(shaded.mean() < 0.97)

    def absorb(self, small: Picture, box: Box, mask: Picture) -> None:
        """Makes a thing part of the cloth."""
        cv2.copyTo(
            box.of(self._cloth), cv2.subtract(mask, box.of(self._hides)), box.of(self._under)
        )
        cv2.copyTo(box.of(small), mask, box.of(self._cloth))
        box.of(self._hides)[:] |= mask
        self._expected = None

    def uncovers(self, small: Picture, box: Box, solid: Picture) -> bool:
        """Whether a change is only the cloth showing again. If so, it is learnt at once."""
        area = cv2.countNonZero(solid)
        if np.count_nonzero(solid & box.of(self._hides)) < 0.8 * area:
            return False
        if (
            np.count_nonzero(solid & Expected(box.of(self._under)).changed(box.of(small)))
            > area / 8
        ):
            return False
        bared = cv2.dilate(solid, AROUND)
        cv2.copyTo(box.of(small), bared, box.of(self._cloth))
        box.of(self._hides)[bared > 0] = 0
        self._expected = None
        return True
