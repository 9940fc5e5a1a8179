"""Draws all the training pictures, and keeps them on the device that will learn from them."""

import multiprocessing
from dataclasses import dataclass

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from tqdm import tqdm

from tablectl_calibration.training import records, stock
from tablectl_calibration.training.photograph import photograph
from tablectl_calibration.training.records import MOST_SOLIDS, SIDE
from tablectl_calibration.training.scenes import scenes
from tablectl_calibration.training.tracing import Tracer

SCENES_AT_ONCE = 500
SCENES_TO_A_TEXTURE = 100  # Of each kind.
_catalogues: list[stock.Catalogue] = []  # The workers inherit it, as it is slow to send.


@dataclass(frozen=True)
class Dataset:
    pictures: Tensor  # Bytes, as scene × 3 × side × side.
    labels: Tensor  # As scene × solid × `records.Label`.


def draw_dataset(seed: int, count: int, rays: int, device: torch.device) -> Dataset:
    _catalogues[:] = [stock.catalogue(seed, max(10, count // SCENES_TO_A_TEXTURE))]
    cv2.setNumThreads(0)
    with multiprocessing.get_context("fork").Pool() as pool:
        shared = stock.stock(seed, _catalogues[0], pool.map)
        starts = range(0, count, SCENES_AT_ONCE)
        lots = [(seed, range(start, min(count, start + SCENES_AT_ONCE))) for start in starts]
        described = pool.imap(_describe, lots)
        tracer = Tracer(on_card=device.type == "cuda")
        finishes, textures = _bytes(shared.finishes, device), _bytes(shared.textures, device)
        pictures = torch.empty(count, 3, SIDE, SIDE, dtype=torch.uint8, device=device)
        labels = torch.empty(count, MOST_SOLIDS, len(records.Label), device=device)
        for start, lot in zip(tqdm(starts, "scenes", mininterval=10), described, strict=True):
            light = torch.empty(len(lot), SIDE, SIDE, 3, device=device)
            staged = _bytes(lot, device)
            inputs = finishes.data_ptr(), textures.data_ptr(), staged.data_ptr()
            outputs = light.data_ptr(), labels[start].data_ptr()
            tracer.draw_at(inputs, len(lot), rays, outputs)
            areas = np.linalg.norm(np.cross(lot["across"], lot["down"]), axis=1)
            edges = torch.from_numpy(areas**-0.5).to(device)
            light = light.nan_to_num(0).clamp(0, 100).permute(0, 3, 1, 2).contiguous()
            pictures[start : start + len(lot)] = photograph(light, edges)
    return Dataset(pictures, labels.nan_to_num(0, 1e6, -1e6))


def _describe(lot: tuple[int, range]) -> NDArray[np.void]:
    seed, numbers = lot
    return scenes(seed, _catalogues[0], numbers)


def _bytes(values: NDArray[np.generic], device: torch.device) -> Tensor:
    return torch.from_numpy(values.view(np.uint8)).to(device)
