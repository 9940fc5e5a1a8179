"""The finder and the two readers as PyTorch builds them."""

from collections import OrderedDict
from pathlib import Path

from safetensors.torch import load_file
from torch import Tensor, nn

from tablectl.vision import nets

BACKBONE = "timm/resnet18.a1_in1k"  # On Hugging Face, under the Apache 2.0 licence.


class Residual(nn.Module):
    """ResNet's basic block. Its parts have the names that published weights give them."""

    def __init__(self, inputs: int, outputs: int, stride: int = 1, dilation: int = 1) -> None:
        super().__init__()
        self.conv1 = nn.Conv2d(inputs, outputs, 3, stride, dilation, dilation, bias=False)
        self.bn1 = nn.BatchNorm2d(outputs)
        self.conv2 = nn.Conv2d(outputs, outputs, 3, 1, 1, bias=False)
        self.bn2 = nn.BatchNorm2d(outputs)
        self.downsample = nn.Sequential()
        if stride > 1:
            self.downsample.append(nn.Conv2d(inputs, outputs, 1, stride, bias=False))
            self.downsample.append(nn.BatchNorm2d(outputs))

    def forward(self, given: Tensor) -> Tensor:
        change = self.bn2(self.conv2(self.bn1(self.conv1(given)).relu_()))
        total: Tensor = change + self.downsample(given)
        return total.relu_()


def _layer(inputs: int, outputs: int, stride: int = 1, padding: int = 1) -> nn.Module:
    """OpenCV runs a layer twice as fast if `outputs` is a multiple of 32."""
    convolution = nn.Conv2d(inputs, outputs, 3, stride, padding, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def finder() -> nn.Module:
    head = nn.Conv2d(64, 4, 1)
    nn.init.constant_(head.get_parameter("bias")[:1], -4)  # Nearly every cell is empty.
    return nn.Sequential(
        _layer(3, 16, 2),
        _layer(16, 32, 2),
        _layer(32, 64, 2),
        Residual(64, 64),
        Residual(64, 64, dilation=2),
        head,
    )


def quick_reader() -> nn.Module:
    return nn.Sequential(
        _layer(3, 32, 2),
        _layer(32, 32),
        _layer(32, 64, 2),
        Residual(64, 64),
        _layer(64, 96, 2),
        Residual(96, 96),
        *_reader_head(96, 192),
    )


def careful_reader(backbone: Path) -> nn.Module:
    """The first three stages of a ResNet-18 that has learnt from photographs, and a new head."""
    stages = OrderedDict[str, nn.Module](
        conv1=nn.Conv2d(3, 64, 7, 2, 3, bias=False),
        bn1=nn.BatchNorm2d(64),
        relu=nn.ReLU(inplace=True),
        maxpool=nn.MaxPool2d(3, 2, 1),
        layer1=nn.Sequential(Residual(64, 64), Residual(64, 64)),
        layer2=nn.Sequential(Residual(64, 128, 2), Residual(128, 128)),
        layer3=nn.Sequential(Residual(128, 256, 2), Residual(256, 256)),
    )
    body = nn.Sequential(stages)
    published = load_file(backbone)
    published["conv1.weight"] = published["conv1.weight"].flip(1)  # It learnt RGB, and ours is BGR.
    body.load_state_dict({name: published[name] for name in body.state_dict()})
    return nn.Sequential(body, *_reader_head(256, 256))


def _reader_head(inputs: int, width: int) -> list[nn.Module]:
    """From 6×6 cells to one."""
    return [
        _layer(inputs, 128, 2),
        _layer(128, width, padding=0),
        nn.Conv2d(width, nets.READER_OUTPUTS, 1),
    ]
