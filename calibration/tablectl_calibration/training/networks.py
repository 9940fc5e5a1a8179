"""The finder and the reader as PyTorch builds them."""

from torch import Tensor, nn

from tablectl.vision.reading import nets


class Residual(nn.Module):
    def __init__(self, width: int, dilation: int = 1) -> None:
        super().__init__()
        self.change = nn.Sequential(
            nn.Conv2d(width, width, 3, 1, dilation, dilation, bias=False),
            nn.BatchNorm2d(width),
            nn.ReLU(inplace=True),
            nn.Conv2d(width, width, 3, 1, 1, bias=False),
            nn.BatchNorm2d(width),
        )

    def forward(self, given: Tensor) -> Tensor:
        total: Tensor = self.change(given) + given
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
        Residual(64),
        Residual(64, dilation=2),
        head,
    )


def reader() -> nn.Module:
    return nn.Sequential(
        _layer(3, 32, 2),
        _layer(32, 32),
        _layer(32, 64, 2),
        Residual(64),
        _layer(64, 96, 2),
        Residual(96),
        Residual(96),
        _layer(96, 128, 2),
        _layer(128, 192, padding=0),
        nn.Conv2d(192, nets.READER_OUTPUTS, 1),
    )
