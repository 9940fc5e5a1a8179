"""One seeded film."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from tablectl.vision.view.side import Side
from tablectl_calibration.films.backdrop import draw_backdrop
from tablectl_calibration.films.handlings import HANDLINGS, raked
from tablectl_calibration.films.labels import Case, FilmLabel
from tablectl_calibration.films.mirror import Mirror
from tablectl_calibration.films.render import Renderer
from tablectl_calibration.films.scene import TableKind, any_scene
from tablectl_calibration.films.stage import FilmStage
from tablectl_calibration.films.throws import BY_THE_MIRROR, ON_SHOW_S, THROWS, play_throw
from tablectl_calibration.films.video import Frame, Picture

LEAD_IN_S = 0.5


class Film:
    """Plays `acts`, which are names from THROWS and HANDLINGS, on the table that `seed` gives.

    The physics runs at once, and frames are drawn when they are asked for. Dice that are in the
    way of an act are first raked or picked up, and that handling gets a label of its own.
    """

    def __init__(
        self,
        seed: int,
        acts: Sequence[str],
        kind: TableKind = TableKind.CRAPS,
        size: tuple[int, int] = (1280, 720),
        rate: float = 30,
        side: Side | None = None,
    ) -> None:
        if unknown := [act for act in acts if act not in acts_of(kind)]:
            raise ValueError(f"{kind} has no act {unknown[0]}; it has {', '.join(acts_of(kind))}")
        self.seed = seed
        self.scene = any_scene(self._chance("scene"), kind, size, rate, side)
        self.stage = FilmStage(self.scene, self._chance("play"), bets=len(acts))
        self.labels: list[FilmLabel] = []
        self.stage.wait(LEAD_IN_S)
        for act in acts:
            self._play(act)
        self.stage.wait(0.2)
        self.seconds = self.stage.world.now

    @cached_property
    def empty(self) -> Picture:
        """The view with no piece or person in it."""
        return draw_backdrop(self.scene, self._chance("backdrop"))

    def frames(self) -> Iterator[Frame]:
        """What the sensor gives, before any compression. Every call gives the same."""
        renderer = Renderer(self.stage, self.empty, self._chance("noise"))
        rate = self.scene.camera.rate
        has_mirror = any(label.act == BY_THE_MIRROR for label in self.labels)
        mirror = Mirror(self.stage, self._chance("mirror")) if has_mirror else None
        for number in range(int(self.seconds * rate)):
            at = number / rate
            picture = renderer.frame(at)
            yield at, mirror.added_to(picture, at, renderer.covered()) if mirror else picture

    def _chance(self, purpose: str) -> np.random.Generator:
        return np.random.default_rng([self.seed, *purpose.encode()])

    def _play(self, act: str) -> None:
        stage = self.stage
        if stage.dice_out() and (act in THROWS or HANDLINGS[act].brings_dice):
            self._play("raked" if self.scene.kind is TableKind.CRAPS else "picked-up")
        if act in THROWS:
            self._throw(act)
        else:
            start = stage.world.now
            HANDLINGS[act].play(stage)
            self.labels.append(FilmLabel(act, Case.HANDLING, start, stage.world.now))
        stage.wait(stage.rng.uniform(0.05, 0.3))

    def _throw(self, act: str) -> None:
        stage = self.stage
        label = play_throw(stage, act)
        self.labels.append(label)
        if act == "quick-stick":
            # This rake has no label of its own, since a late reading of the throw may fall in it.
            raked(stage, arrival=label.rest_s + ON_SHOW_S + stage.rng.uniform(0.1, 0.25))
        else:
            stage.world.run_until(label.rest_s + stage.rng.uniform(0.8, 1.4))


def acts_of(kind: TableKind) -> list[str]:
    throws = [act for act, throw in THROWS.items() if kind in throw.kinds]
    return throws + [act for act, handling in HANDLINGS.items() if kind in handling.kinds]
