"""Builds the ray tracer in `tracer/`, and calls it."""

import ctypes
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tablectl.sim.paint import Floats
from tablectl_calibration.training import records
from tablectl_calibration.training.stock import Stock

SOURCE = Path(__file__).parent / "tracer" / "tracer.cpp"
COMPILE = ["c++", "-std=c++17", "-O3", "-march=native", "-ffast-math", "-fPIC", "-c"]


class Tracer:
    def __init__(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            # It is linked apart, or fast maths would change how the whole process rounds.
            compiled = Path(folder, "tracer.o")
            library = Path(folder, "tracer.so")
            subprocess.run([*COMPILE, SOURCE, "-o", compiled], check=True)
            subprocess.run(["c++", "-shared", compiled, "-o", library], check=True)
            self._library = ctypes.CDLL(str(library))
        sizes = self._library.scene_bytes(), self._library.finish_bytes()
        if sizes != (records.SCENE.itemsize, records.FINISH.itemsize):
            raise TypeError("records.py and tracer/scene.h lay out different records")

    def draw(self, stock: Stock, scene: NDArray[np.void]) -> tuple[Floats, Floats]:
        """Gives the light at each pixel, and the label of each solid."""
        light = np.empty((records.SIDE, records.SIDE, 3), np.float32)
        labels = np.empty((records.MOST_SOLIDS, len(records.Label)), np.float32)
        arrays = stock.finishes, stock.textures, scene, light, labels
        self._library.draw(*(ctypes.c_void_p(array.ctypes.data) for array in arrays))
        return np.nan_to_num(light).clip(0, 100), np.nan_to_num(labels)
