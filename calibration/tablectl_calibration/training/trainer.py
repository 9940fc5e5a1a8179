"""Trains one network, and saves it often enough that a run can be stopped and taken up again."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from tablectl.sim.paint import Floats
from tablectl_calibration.training.export import export, take_weights
from tablectl_calibration.training.optimiser import Optimiser

STEPS_TO_A_REPORT = 500
VALIDATION_BATCHES = 24
AVERAGING = 0.99  # What is saved is the weights' running average, which errs less than they do.

# The first array is the pictures, and the rest are the truths that the loss takes.
Batch = Sequence[Floats]
BatchMaker = Callable[[Generator, int], Batch]


@dataclass(frozen=True)
class TrainingTask:
    """What one network is to learn."""

    name: str
    net: nn.Module
    loss: Callable[[Tensor, Sequence[Tensor]], Tensor]
    batch_size: int
    training: BatchMaker
    validation: BatchMaker


class _Batches(IterableDataset[Batch]):
    def __init__(self, task: TrainingTask, first_step: int) -> None:
        self._task = task
        self._first_step = first_step

    def __iter__(self) -> Iterator[Batch]:
        """Each step has its own seed, however many processes share the work."""
        cv2.setNumThreads(0)
        worker = get_worker_info()
        start, stride = (worker.id, worker.num_workers) if worker else (0, 1)
        for step in count(self._first_step + start, stride):
            yield tuple(self._task.training(np.random.default_rng(step), self._task.batch_size))


class Trainer:
    def __init__(self, task: TrainingTask, folder: Path, start: Path | None) -> None:
        """`start` is an exported network to go on from, unless the folder has a run already."""
        self._task = task
        self._checkpoint = folder / f"{task.name}.pt"
        self._exported = folder / f"{task.name}.onnx"
        self._device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self._net = task.net.to(self._device, memory_format=torch.channels_last)
        rng = np.random.default_rng(0)
        batches = (task.validation(rng, task.batch_size) for _ in range(VALIDATION_BATCHES))
        self._validation = [self._on_device(batch) for batch in batches]
        self._step = 0
        if self._checkpoint.exists():
            self._step, weights = torch.load(self._checkpoint, self._device)
            self._net.load_state_dict(weights)
        elif start:
            take_weights(self._net, start, self._validation[0][0])
        average = get_ema_multi_avg_fn(AVERAGING)
        self._averaged = AveragedModel(self._net, multi_avg_fn=average, use_buffers=True).eval()

    def train(self, steps: int) -> None:
        optimiser = Optimiser(self._net)
        # A processor is kept busy by the network itself, while a card must be fed.
        workers = (os.cpu_count() or 1) - 1 if self._device.type == "cuda" else 0
        batches = iter(DataLoader(_Batches(self._task, self._step), None, num_workers=workers))
        while self._step < steps:
            began = time.monotonic()
            losses = []
            for _ in range(min(STEPS_TO_A_REPORT, steps - self._step)):
                pictures, *truths = self._on_device(next(batches))
                loss = self._task.loss(self._net(pictures), truths)
                optimiser.step(loss, self._step / steps)
                self._averaged.update_parameters(self._net)
                self._step += 1
                losses.append(loss.detach())
            each = (time.monotonic() - began) / len(losses)
            self._save()
            print(
                f"{self._task.name}, step {self._step} of {steps}, {each:.2f} s each:"
                f" training {torch.stack(losses).mean():.4f}, validation {self._validate():.4f}",
                flush=True,
            )

    def _on_device(self, batch: Batch) -> list[Tensor]:
        pictures, *truths = (torch.as_tensor(part, device=self._device) for part in batch)
        return [pictures.contiguous(memory_format=torch.channels_last), *truths]

    def _validate(self) -> Tensor:
        with torch.no_grad():
            losses = [
                self._task.loss(self._averaged(pictures), truths)
                for pictures, *truths in self._validation
            ]
        return torch.stack(losses).mean()

    def _save(self) -> None:
        draft = self._checkpoint.with_suffix(".draft")
        torch.save((self._step, self._net.state_dict()), draft)
        draft.replace(self._checkpoint)
        export(self._averaged.module, self._validation[0][0].shape[-1], self._exported)
