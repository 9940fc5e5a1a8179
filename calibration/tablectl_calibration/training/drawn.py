"""Draws the scenes into a folder, a lot at a time, so that a run that is stopped can go on."""

import multiprocessing
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import OpenEXR
from numpy.random import Generator
from tqdm import tqdm

from tablectl.sim.paint import Floats
from tablectl.vision.pictures.box import Box
from tablectl.vision.pictures.picture import Picture
from tablectl.vision.reading.finder import NetFinder, distinct
from tablectl.vision.reading.nets import FINDER_EDGE
from tablectl_calibration.training import photograph, scenes, stock
from tablectl_calibration.training.bare import bare_cloth
from tablectl_calibration.training.examples import Example, Source
from tablectl_calibration.training.records import MOST_SOLIDS, SIDE, Kind, Label
from tablectl_calibration.training.tracing import Tracer

LOT = 500  # Each lot of this many scenes has its own seed, dice and textures.
TEXTURES_OF_A_KIND = 40
LOTS_TO_A_BARE_ONE = 10
MOST_LURES = 3


class Lot(NamedTuple):
    folder: Path
    source: Source
    number: int

    def file(self, part: str) -> Path:
        return self.folder / f"{self.source}-{self.number}-{part}.npy"

    def examples(self) -> Iterator[Example]:
        """The pictures stay on disk until they are used."""
        pictures = np.asarray(np.load(self.file("pictures"), mmap_mode="r"))
        for picture, labels in zip(pictures, np.load(self.file("labels")), strict=True):
            yield Example(picture, labels[labels[:, Label.KIND] != Kind.NOTHING], self.source)


def drawn_examples(folder: Path, numbers: range, probes: Path | None) -> list[Example]:
    """Draws those of the numbered lots that the folder lacks."""
    folder.mkdir(parents=True, exist_ok=True)
    lots = [Lot(folder, Source.TRACED, number) for number in numbers]
    lots += [Lot(folder, Source.BARE, number) for number in numbers[::LOTS_TO_A_BARE_ONE]]
    missing = [lot for lot in lots if not lot.file("labels").exists()]
    if missing:
        with multiprocessing.get_context("spawn").Pool() as pool:
            drawing = pool.imap_unordered(partial(_draw_lot, probes), missing)
            for _ in tqdm(drawing, "lots of scenes", len(missing)):
                pass
    return [example for lot in lots for example in lot.examples()]


def _draw_lot(probes: Path | None, lot: Lot) -> None:
    cv2.setNumThreads(0)
    rng = np.random.default_rng([lot.number, 1])
    rooms = _rooms(probes) if probes else []
    draw = partial(bare_cloth, rng, rooms)
    if lot.source is Source.TRACED:
        catalogue = stock.catalogue(lot.number, TEXTURES_OF_A_KIND)
        draw = partial(_traced, rng, stock.stock(lot.number, catalogue, rooms))
    finder = NetFinder()
    pictures = np.empty((LOT, SIDE, SIDE, 3), np.uint8)
    labels = np.zeros((LOT, MOST_SOLIDS + MOST_LURES, len(Label)), np.float32)
    for picture, room_for_labels in zip(pictures, labels, strict=True):
        light, own = draw()
        picture[:] = photograph.stored(light)
        # The reader has to turn down what the shipped finder takes for dice, so it is shown those.
        seen = photograph.photograph(rng, picture, FINDER_EDGE)
        candidates = distinct(finder.search(seen, Box(0, 0, SIDE, SIDE), FINDER_EDGE))
        rows = [*own, *Example(picture, own).lures(candidates)[:MOST_LURES]]
        room_for_labels[: len(rows)] = rows
    np.save(lot.file("pictures"), pictures)
    np.save(lot.file("labels"), labels)


def _traced(rng: Generator, supplies: stock.Stock) -> tuple[Floats, Floats]:
    light, labels = _tracer().draw(supplies, scenes.scene(rng, supplies.catalogue))
    return photograph.exposed(rng, light), labels


@cache
def _tracer() -> Tracer:
    return Tracer()


@cache
def _rooms(probes: Path) -> list[Picture]:
    """Each light probe, as a photograph of its surroundings."""
    rooms = []
    for path in sorted(probes.glob("*.exr")):
        light = OpenEXR.File(str(path)).channels()["RGB"].pixels[..., ::-1].clip(0)
        light = light / np.median(light) * 0.2
        rooms.append((255 * (light / (1 + light)) ** (1 / photograph.GAMMA)).astype(np.uint8))
    return rooms
