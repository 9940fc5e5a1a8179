"""Trains the finder and two of the readers: python -m tablectl_calibration.train FOLDER.

They learn side by side, and the readers are shown the finder's mistakes as it makes them.
"""

import argparse
import time
from pathlib import Path

import torch
from torch import Tensor, nn

from tablectl.vision import nets
from tablectl_calibration.training import networks
from tablectl_calibration.training.batches import Batches, ReaderBatch, reader_input
from tablectl_calibration.training.dataset import draw_dataset
from tablectl_calibration.training.export import export
from tablectl_calibration.training.losses import finder_loss, reader_loss
from tablectl_calibration.training.optimiser import Optimiser
from tablectl_calibration.training.records import SIDE

SIDES = {"finder": SIDE, "quick_reader": nets.QUICK_CROP, "careful_reader": nets.CAREFUL_CROP}
CROPS_TO_A_SCENE = 6  # In each step, for the readers and the finder.
REPORT_EVERY_S = 30


class Training:
    def __init__(self, backbone: Path, device: torch.device) -> None:
        careful = networks.careful_reader(backbone)
        self.nets: dict[str, nn.Module] = {
            "finder": networks.finder(),
            "quick_reader": networks.quick_reader(),
            "careful_reader": careful,
        }
        # On a processor the careful reader would take nearly all the time, so it sees fewer crops.
        self._thinning = 1 if device.type == "cuda" else 4
        self._optimisers = {}
        for name, net in self.nets.items():
            net.to(device, memory_format=torch.channels_last)
            pretrained = next(careful.children()) if net is careful else None
            self._optimisers[name] = Optimiser(net, pretrained)

    def step(self, batches: Batches, size: int, done: float) -> dict[str, Tensor]:
        """Gives figures of how it is going."""
        scenes = batches.for_finder(size // CROPS_TO_A_SCENE)
        found = self._run("finder", scenes.pictures)
        crops = batches.for_readers(size, scenes.scenes, found.detach())
        fewer = ReaderBatch(*(part[:: self._thinning] for part in crops))
        careful = self._read("careful_reader", fewer)
        quick = self._read("quick_reader", crops)
        losses = {
            "careful_reader": reader_loss(careful, fewer),
            "quick_reader": reader_loss(quick, crops),
            "finder": finder_loss(found, scenes),
        }
        for name, loss in losses.items():
            self._optimisers[name].step(loss, done)
        errors = {"careful_errors": _errors(careful, fewer), "quick_errors": _errors(quick, crops)}
        return {name: figure.detach() for name, figure in (losses | errors).items()}

    def _read(self, name: str, batch: ReaderBatch) -> Tensor:
        return self._run(name, reader_input(batch.crops, SIDES[name])).flatten(1)

    def _run(self, name: str, pictures: Tensor) -> Tensor:
        with torch.autocast(pictures.device.type, torch.bfloat16):
            said: Tensor = self.nets[name](pictures.contiguous(memory_format=torch.channels_last))
        return said.float()


def _errors(said: Tensor, batch: ReaderBatch) -> Tensor:
    return ((said[:, : nets.CLASSES].argmax(1) != batch.kind) & batch.counts).float().mean()


def train(training: Training, batches: Batches, size: int, seconds: float, folder: Path) -> None:
    """Saves the weights at each report, so that a run that is cut short can be taken up again."""
    began, steps = time.monotonic(), 0
    while (elapsed := time.monotonic() - began) < seconds:
        report_at = min(seconds, elapsed + REPORT_EVERY_S)
        figures = []
        while elapsed < report_at:
            figures.append(training.step(batches, size, elapsed / seconds))
            elapsed = time.monotonic() - began
        steps += len(figures)
        means = {name: torch.stack([one[name] for one in figures]).mean() for name in figures[0]}
        shown = " ".join(f"{name} {mean:.4f}" for name, mean in means.items())
        print(f"{elapsed:.0f} s, {steps} steps: {shown}", flush=True)
        for name, net in training.nets.items():
            torch.save(net.state_dict(), folder / f"{name}.pt")


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the recogniser's three networks.")
    parser.add_argument("folder", type=Path, help="where to write the .onnx and .pt files")
    parser.add_argument("backbone", type=Path, help=f"model.safetensors of {networks.BACKBONE}")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scenes", type=int, default=600_000, help="each takes 78 kB")
    parser.add_argument("--rays", type=int, default=13, help="to a pixel")
    parser.add_argument("--batch", type=int, default=1024, help="crops to a step")
    parser.add_argument("--minutes", type=float, default=15, help="to train for")
    parser.add_argument("--resume", type=Path, metavar="FOLDER", help="start from its .pt files")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.manual_seed(args.seed)
    torch.backends.cudnn.benchmark = True
    torch.set_float32_matmul_precision("high")
    batches = Batches(draw_dataset(args.seed, args.scenes, args.rays, device))
    training = Training(args.backbone, device)
    for name, net in training.nets.items() if args.resume else ():
        net.load_state_dict(torch.load(args.resume / f"{name}.pt", device))
    train(training, batches, args.batch, 60 * args.minutes, args.folder)
    for name, net in training.nets.items():
        export(net, SIDES[name], args.folder / f"{name}.onnx")


if __name__ == "__main__":
    main()
