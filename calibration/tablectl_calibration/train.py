"""Trains the finder and the reader: python -m tablectl_calibration.train FOLDER.

The same command takes up a run that was stopped.
"""

import argparse
from pathlib import Path

import cv2

from tablectl_calibration.training import losses, networks
from tablectl_calibration.training.crops import Cropper
from tablectl_calibration.training.drawn import LOT, drawn_examples
from tablectl_calibration.training.examples import Example
from tablectl_calibration.training.limits import set_limits
from tablectl_calibration.training.photos import photographed_examples
from tablectl_calibration.training.trainer import Trainer, TrainingTask
from tablectl_calibration.training.windows import WindowCutter

# The limits turn on the few dice that are misread, so it takes many scenes to steady them.
VALIDATION_LOTS = 16
LOTS_TO_A_SEED = 10_000
ONE_PHOTOGRAPH_IN = 8  # One in so many is kept for validation.


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Train the recogniser's two networks.")
    parser.add_argument("folder", type=Path, help="for the scenes, checkpoints and networks")
    parser.add_argument("--photos", type=Path, help="a folder of photographs, with a dice.csv")
    parser.add_argument("--probes", type=Path, help="a folder of .exr light probes")
    parser.add_argument("--scenes", type=int, default=60_000, help="each takes 78 kB of disk")
    parser.add_argument("--finder-steps", type=int, default=20_000, help="0 leaves it out")
    parser.add_argument("--reader-steps", type=int, default=30_000, help="0 leaves it out")
    parser.add_argument("--start", type=Path, help="a folder of .onnx networks to go on from")
    parser.add_argument("--seed", type=int, default=0, help="each gives other scenes")
    return parser.parse_args()


def _examples(args: argparse.Namespace) -> tuple[list[Example], list[Example]]:
    """Those to train on, and those to validate with."""
    folder = args.folder / "scenes"
    first = args.seed * LOTS_TO_A_SEED
    lots = range(first, first + VALIDATION_LOTS + args.scenes // LOT)
    validation = drawn_examples(folder, lots[:VALIDATION_LOTS], args.probes)
    training = drawn_examples(folder, lots[VALIDATION_LOTS:], args.probes)
    if args.photos:
        for number, one in enumerate(
            photographed_examples(args.photos, args.folder / "photos.npz")
        ):
            (training if number % ONE_PHOTOGRAPH_IN else validation).append(one)
    return training, validation


def main() -> None:
    args = _arguments()
    cv2.setNumThreads(0)
    training, validation = _examples(args)
    windows = WindowCutter(training).batch, WindowCutter(validation).batch
    crops = Cropper(training).batch, Cropper(validation).batch
    finder = TrainingTask("finder", networks.finder(), losses.finder_loss, 32, *windows)
    reader = TrainingTask("reader", networks.reader(), losses.reader_loss, 128, *crops)
    for task, steps in (finder, args.finder_steps), (reader, args.reader_steps):
        if steps:
            start = args.start and args.start / f"{task.name}.onnx"
            Trainer(task, args.folder, start).train(steps)
    if all((args.folder / f"{name}.onnx").exists() for name in ("finder", "reader")):
        set_limits(args.folder, validation)


if __name__ == "__main__":
    main()
