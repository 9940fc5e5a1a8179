"""The mirror along one long wall of a craps table."""

from copy import copy
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from tablectl.sim.paint import to_bytes
from tablectl_calibration.films.render import Renderer
from tablectl_calibration.films.stage import FilmStage
from tablectl_calibration.films.video import Picture

REFLECTS = 0.7  # It gives back this share of the light.
ACROSS_REVERSED = np.array([1, -1, 1])


class Mirror:
    """It shows what the camera's own reflection would see."""

    def __init__(self, stage: FilmStage, rng: Generator) -> None:
        scene = stage.scene
        camera = scene.camera
        table = scene.table
        position = camera.position * ACROSS_REVERSED + (0, table.width, 0)
        behind = replace(camera, position=position, axes=camera.axes * ACROSS_REVERSED)
        seen = copy(stage)
        seen.scene = replace(scene, camera=behind)
        cloth = to_bytes(np.full((*camera.size[::-1], 3), scene.cloth, np.float32))
        self._renderer = Renderer(seen, cloth, rng)
        ends = table.corner, table.length - table.corner
        corners = [(ends[0], 0), (ends[1], 0), (ends[1], table.wall), (ends[0], table.wall)]
        outline = camera.project(np.array([(x, table.width / 2, z) for x, z in corners]))
        self._glass = np.zeros(camera.size[::-1], np.uint8)
        cv2.fillConvexPoly(self._glass, outline.round().astype(np.int32), (255,))

    def added_to(self, picture: Picture, at: float, covered: Picture) -> Picture:
        """`covered` is a mask of the pieces that stand in front of the glass."""
        reflected = cv2.convertScaleAbs(self._renderer.frame(at), alpha=REFLECTS)
        return cv2.copyTo(reflected, cv2.subtract(self._glass, covered), picture)
