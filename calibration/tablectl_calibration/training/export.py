"""Writes a network as an ONNX file that OpenCV reads, and takes its weights back from one."""

import copy
from functools import partial
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn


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


def take_weights(net: nn.Module, path: Path, pictures: Tensor) -> None:
    """Makes a network say what an exported one says, so that training can go on from it.

    Export folds each normalisation into the convolution before it. These pictures unfold it again.
    """
    layers = [layer for layer in net.modules() if isinstance(layer, nn.Conv2d | nn.BatchNorm2d)]
    stored = iter(_convolutions(path))
    hooks = []
    with torch.no_grad():
        for layer, following in zip(layers, [*layers[1:], None], strict=True):
            if isinstance(layer, nn.Conv2d):
                kernels, biases = next(stored)
                if following is None:
                    layer.load_state_dict({"weight": kernels, "bias": biases})
                else:
                    # The optimiser's rate suits kernels whose length is 1.
                    lengths = kernels.flatten(1).norm(dim=1).clamp(min=1e-6)
                    layer.weight.copy_(kernels / lengths.view(-1, 1, 1, 1))
                    unfold = partial(_unfold, lengths, biases)
                    hooks.append(following.register_forward_pre_hook(unfold))
        net.eval()(pictures)
    for hook in hooks:
        hook.remove()
    net.train()


def _convolutions(path: Path) -> list[tuple[Tensor, Tensor]]:
    graph = onnx.load(path).graph
    weights = {
        one.name.removesuffix(".half"): torch.tensor(numpy_helper.to_array(one)).float()
        for one in graph.initializer
    }
    nodes = [node for node in graph.node if node.op_type == "Conv"]
    return [(weights[node.input[1]], weights[node.input[2]]) for node in nodes]


def _unfold(lengths: Tensor, biases: Tensor, layer: nn.BatchNorm2d, given: tuple[Tensor]) -> None:
    variance, mean = torch.var_mean(given[0], (0, 2, 3))
    unfolded = {
        "running_mean": mean,
        "running_var": variance,
        "weight": lengths * (variance + layer.eps).sqrt(),
        "bias": lengths * mean + biases,
    }
    layer.load_state_dict(unfolded, strict=False)
