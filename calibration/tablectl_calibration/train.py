"""Trains the finder and the reader: python -m tablectl_calibration.train FOLDER."""

import argparse
import multiprocessing
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional
from tqdm import tqdm

from tablectl.sim.paint import Floats
from tablectl.vision import nets
from tablectl_calibration import batches
from tablectl_calibration.scenes import SIDE, Scene, scene


def _layer(inputs: int, outputs: int, stride: int = 1, dilation: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, 3, stride, dilation, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def finder() -> nn.Module:
    head = nn.Conv2d(48, 4, 1)
    nn.init.constant_(head.get_parameter("bias")[:1], -4)  # nearly every cell is empty
    return nn.Sequential(
        *(_layer(3, 16, 2), _layer(16, 24, 2), _layer(24, 24), _layer(24, 48, 2)),
        *(_layer(48, 48), _layer(48, 48, dilation=2), _layer(48, 48), head),
    )


def reader() -> nn.Module:
    return nn.Sequential(
        *(_layer(3, 16), _layer(16, 32, 2), _layer(32, 32), _layer(32, 56, 2), _layer(56, 56)),
        *(_layer(56, 80, 2), _layer(80, 80), nn.Conv2d(80, 96, 5, bias=False)),
        *(nn.BatchNorm2d(96), nn.ReLU(), nn.Conv2d(96, nets.CLASSES + 5, 1)),
    )


def finder_loss(said: Tensor, target: Tensor) -> Tensor:
    is_die, counts = target[:, 0], target[:, 1]
    found = functional.binary_cross_entropy_with_logits(said[:, 0], is_die, counts, reduction="sum")
    errors = (said[:, 1:] - target[:, 2:]).abs() * torch.tensor([0.5, 0.5, 2]).view(3, 1, 1)
    return (found + (errors.sum(1) * is_die).sum()) / is_die.sum().clamp(min=1)


def reader_loss(said: Tensor, target: Tensor) -> Tensor:
    said, kind = said.flatten(1), target[:, 0].long()
    errors = (said[:, nets.CLASSES :] - target[:, 1:]).abs().sum(1) * (kind != nets.NOT_A_DIE)
    return functional.cross_entropy(said[:, : nets.CLASSES], kind) + 1.5 * errors.mean()


@dataclass(frozen=True)
class Course:
    name: str
    build: Callable[[], nn.Module]
    batch: Callable[[Generator, Sequence[Scene], int], tuple[Floats, Floats]]
    loss: Callable[[Tensor, Tensor], Tensor]
    side: int
    batch_size: int
    steps: int


COURSES = [
    Course("finder", finder, batches.finder_batch, finder_loss, SIDE, 24, 20_000),
    Course("reader", reader, batches.reader_batch, reader_loss, nets.CROP, 64, 19_000),
]


def train(course: Course, scenes: Sequence[Scene], seed: int, effort: float, folder: Path) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    rng, steps = np.random.default_rng(seed), max(20, round(course.steps * effort))
    net = course.build()
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.03)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, steps, pct_start=0.1)
    progress = tqdm(range(steps), course.name, position=COURSES.index(course), mininterval=5)
    recent = 0.0
    for _ in progress:
        inputs, targets = map(torch.from_numpy, course.batch(rng, scenes, course.batch_size))
        loss = course.loss(net(inputs.contiguous(memory_format=torch.channels_last)), targets)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
        recent += (loss.item() - recent) / 100
        progress.set_postfix(loss=f"{recent:.3f}", refresh=False)
    torch.onnx.export(
        net.eval(),
        (torch.zeros(1, 3, course.side, course.side),),
        folder / f"{course.name}.onnx",
        input_names=["pictures"],
        dynamic_axes={"pictures": {0: "count", 2: "height", 3: "width"}},
        opset_version=13,
        dynamo=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the recogniser's two networks.")
    parser.add_argument("folder", type=Path, help="where to write finder.onnx and reader.onnx")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--effort", type=float, default=1.0, help="scales scenes and steps")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(0)
    context = multiprocessing.get_context("fork")  # the trainers share gigabytes of scenes
    count = max(100, round(60_000 * args.effort))
    with context.Pool() as pool:
        drawn = pool.imap(partial(scene, args.seed), range(count), 50)
        scenes = list(tqdm(drawn, "scenes", count, mininterval=5))
    trainers = [
        context.Process(target=train, args=(course, scenes, args.seed, args.effort, args.folder))
        for course in COURSES
    ]
    for trainer in trainers:
        trainer.start()
    for trainer in trainers:
        trainer.join()
    raise SystemExit(any(trainer.exitcode for trainer in trainers))


if __name__ == "__main__":
    main()
