"""Throws of strange dice on the simulated table, as a camera's films would keep them."""

from dataclasses import replace

import numpy as np

from tablectl.sim.cube import rotation
from tablectl.sim.film import SimulatedPlay
from tablectl.sim.finish import Finish
from tablectl.sim.setting import Setting
from tablectl.vision.pictures.frames import JpegFrame
from tablectl.vision.reading.annotate import jpeg
from tablectl.vision.teaching.examples import LabelledThrow
from tests.support.dice_styles import styled

WEBCAM_QUALITY = 85
STANDING_BETS = 5


class StrangeTable:
    """Chips come and go between its throws, and one throw in eight has its dice side by side."""

    def __init__(self, setting, seed):
        self.film = SimulatedPlay(seed, setting)
        self.rng = np.random.default_rng([seed, 2])

    def any_faces(self):
        return tuple(sorted(self.rng.integers(1, 7, 2).tolist()))

    def frame(self, faces, cocked_by=0):
        """`cocked_by` is in degrees."""
        stage = self.film.stage
        stage.dice = []
        stage.chips = stage.chips[:STANDING_BETS]
        if self.rng.random() < 0.3:
            stage.chips = [*stage.chips[1:], self.film._chip()]
        if self.rng.random() < 0.5:  # This bet is for one roll.
            stage.chips.append(self.film._chip())
        dice = self.film._lying(faces)
        heading = self.rng.uniform(0, 2 * np.pi)
        way = np.array([np.cos(heading), np.sin(heading), 0])
        if len(dice) > 1 and self.rng.random() < 1 / 8:
            beside = dice[0].at + 1.42 * self.film.setting.edge * way[:2]
            if all(
                np.hypot(*(beside - chip.at)) > 1.75 * self.film.setting.edge
                for chip in stage.chips
            ):
                dice[1] = replace(dice[1], at=beside)
        if cocked_by:
            dice[0] = replace(
                dice[0], turned=rotation(way * np.radians(cocked_by)) @ dice[0].turned
            )
        stage.dice = dice
        return JpegFrame(jpeg(self.film.still(), WEBCAM_QUALITY))

    def examples(self, count):
        """Each throw is a proposal and a roll, so the journal's numbers go up in twos."""
        thrown = [self.any_faces() for _ in range(count)]
        return [
            LabelledThrow(2 * n + 2, self.frame(faces), faces) for n, faces in enumerate(thrown)
        ]


def miskeyed(examples, share, seed):
    """Exactly this share of the throws have one face keyed wrongly."""
    rng = np.random.default_rng([seed, 3])
    spoilt = list(examples)
    for number in rng.choice(len(examples), round(share * len(examples)), replace=False):
        faces = list(examples[number].faces)
        which = rng.integers(len(faces))
        faces[which] = int((faces[which] + rng.integers(5)) % 6 + 1)
        spoilt[number] = replace(examples[number], faces=tuple(sorted(faces)))
    return spoilt


def small_table(seed=1, **finish):
    """Pale dice with symbols, on a picture that is small enough to be quick."""
    symbols = replace(styled(Finish(), "symbols", 0), **finish)
    return StrangeTable(Setting(width=640, height=400, edge=24, finish=symbols), seed)
