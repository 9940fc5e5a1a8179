"""Trains the finder and the reader: python -m tablectl_calibration.train FOLDER.

They train side by side. The finder ends first, and the reader then also learns from its mistakes.
"""

import argparse
import multiprocessing
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from tablectl.sim.paint import Floats
from tablectl.vision import nets
from tablectl.vision.finder import peaks
from tablectl_calibration.training import batches, networks
from tablectl_calibration.training.optimiser import Optimiser
from tablectl_calibration.training.scenes import SIDE, Scene, scene

SCENES, FINDER_STEPS, READER_STEPS = 64_000, 17_000, 25_000
LURES_FROM = 0.55  # of the reader's steps
FAINTEST_LURE = 0.02
scenes: list[Scene] = []  # gigabytes, which the two trainers share by forking


def fit(
    name: str,
    build: Callable[[], nn.Module],
    batch: Callable[[np.random.Generator, float], tuple[Floats, Floats]],
    loss_of: Callable[[Tensor, Tensor], Tensor],
    steps: int,
    seed: int,
) -> nn.Module:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    rng, net, recent = np.random.default_rng(seed), build(), 0.0
    optimiser = Optimiser(net)
    progress = tqdm(range(steps), name, position=int(name == "reader"), mininterval=5)
    for step in progress:
        inputs, targets = map(torch.from_numpy, batch(rng, step / steps))
        loss = loss_of(net(inputs.contiguous(memory_format=torch.channels_last)), targets)
        optimiser.step(loss, step / steps)
        recent += (loss.item() - recent) / 100
        progress.set_postfix(loss=f"{recent:.3f}", refresh=False)
    return net.eval()


def export(net: nn.Module, side: int, path: Path) -> None:
    torch.onnx.export(
        net,
        (torch.zeros(1, 3, side, side),),
        path,
        input_names=["pictures"],
        dynamic_axes={"pictures": {0: "count", 2: "height", 3: "width"}},
        opset_version=13,
        dynamo=False,
    )


def train_finder(steps: int, seed: int, folder: Path) -> list[batches.Lure]:
    """Gives the places where it still sees a die that is not there."""

    def batch(rng: np.random.Generator, _: float) -> tuple[Floats, Floats]:
        return batches.finder_batch(rng, scenes, 24)

    net = fit("finder", networks.finder, batch, networks.finder_loss, steps, seed)
    export(net, SIDE, folder / "finder.onnx")
    lures = []
    for number, one in enumerate(tqdm(scenes, "lures", mininterval=5)):
        with torch.no_grad():
            said = net(torch.from_numpy(nets.finder_input(one.picture[None])))[0].numpy()
        for spot, strength in peaks(said, FAINTEST_LURE):
            if batches.is_no_die(one, spot):
                lures += [(number, spot)] * (1 + int(5 * strength))
    return lures


def train_reader(
    steps: int, seed: int, folder: Path, lures: Callable[[], Sequence[batches.Lure]]
) -> None:
    def batch(rng: np.random.Generator, done: float) -> tuple[Floats, Floats]:
        return batches.reader_batch(rng, scenes, 72, lures() if done > LURES_FROM else ())

    net = fit("reader", networks.reader, batch, networks.reader_loss, steps, seed)
    export(net, nets.CROP, folder / "reader.onnx")


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the recogniser's two networks.")
    parser.add_argument("folder", type=Path, help="where to write finder.onnx and reader.onnx")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--effort", type=float, default=1.0, help="scales scenes and steps")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    count, finder_steps, reader_steps = (
        max(20, round(n * args.effort)) for n in (SCENES, FINDER_STEPS, READER_STEPS)
    )
    cv2.setNumThreads(0)
    context = multiprocessing.get_context("fork")
    with context.Pool() as pool:
        drawn = pool.imap(partial(scene, args.seed), range(count), 50)
        scenes.extend(tqdm(drawn, "scenes", count, mininterval=5))
    with ProcessPoolExecutor(1, context) as other:
        lures = other.submit(train_finder, finder_steps, args.seed, args.folder)
        train_reader(reader_steps, args.seed, args.folder, lures.result)


if __name__ == "__main__":
    main()
