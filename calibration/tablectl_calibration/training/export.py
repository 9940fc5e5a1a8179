"""Writes a network as an ONNX file that OpenCV reads."""

import copy
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import nn


def export(net: nn.Module, side: int, path: Path) -> None:
    torch.onnx.export(
        copy.deepcopy(net).cpu().eval(),
        (torch.zeros(1, 3, side, side),),
        path,
        input_names=["pictures"],
        dynamic_axes={"pictures": {0: "count", 2: "height", 3: "width"}},
        opset_version=13,
        dynamo=False,
    )
    model = onnx.load(path)
    _halve(model.graph)
    onnx.save(model, path)


def _halve(graph: onnx.GraphProto) -> None:
    """Stores the kernels in 16 bits. They are widened again as the file is loaded."""
    for weights in graph.initializer:
        if len(weights.dims) == 4:
            name = weights.name
            halved = numpy_helper.to_array(weights).astype(np.float16)
            weights.CopyFrom(numpy_helper.from_array(halved, f"{name}.half"))
            widen = helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT)
            graph.node.insert(0, widen)
