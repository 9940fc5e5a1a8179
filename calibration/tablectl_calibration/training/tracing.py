"""Builds the ray tracer in `tracer/`, for the processor or for an NVIDIA card, and calls it."""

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
FOR_PROCESSOR = ["c++", "-O2", "-ffast-math", "-fPIC", "-c"]
FOR_CARD = ["nvcc", "-O3", "--use_fast_math", "-arch=native", "-Xcompiler=-fPIC", "-x", "cu", "-c"]


class Tracer:
    def __init__(self, *, on_card: bool = False) -> None:
        compiler = FOR_CARD if on_card else FOR_PROCESSOR
        with tempfile.TemporaryDirectory() as folder:
            # Linked apart, or fast maths would change how the whole process rounds.
            compiled, library = Path(folder, "tracer.o"), Path(folder, "tracer.so")
            subprocess.run([*compiler, SOURCE, "-o", compiled], check=True)
            subprocess.run([compiler[0], "-shared", compiled, "-o", library], check=True)
            self._library = ctypes.CDLL(str(library))
        sizes = self._library.scene_bytes(), self._library.finish_bytes()
        if sizes != (records.SCENE.itemsize, records.FINISH.itemsize):
            raise TypeError("records.py and tracer/scene.h lay out different records")

    def draw_at(
        self, inputs: tuple[int, int, int], count: int, samples: int, outputs: tuple[int, int]
    ) -> None:
        """Takes the addresses of the finishes, textures and scenes, and of the light and labels."""
        given, written = map(ctypes.c_void_p, inputs), map(ctypes.c_void_p, outputs)
        if error := self._library.draw(*given, count, samples, *written):
            raise RuntimeError(f"the ray tracer failed with CUDA error {error}")

    def draw(self, stock: Stock, scenes: NDArray[np.void], samples: int) -> tuple[Floats, Floats]:
        """Gives the light at each pixel and the label of each solid, on the processor."""
        count = len(scenes)
        light = np.empty((count, records.SIDE, records.SIDE, 3), np.float32)
        labels = np.empty((count, records.MOST_SOLIDS, len(records.Label)), np.float32)
        inputs = stock.finishes.ctypes.data, stock.textures.ctypes.data, scenes.ctypes.data
        self.draw_at(inputs, count, samples, (light.ctypes.data, labels.ctypes.data))
        return light, labels
