"""To ONNX and back. Layers stay unfused, so the shipped file is also a point to train on from."""

from pathlib import Path

import onnx
import torch
from onnx import numpy_helper

from models.training.locator import Locator
from models.training.reader import Reader
from models.training.segmenter import Segmenter

Network = Locator | Reader | Segmenter


def export(network: Network, path: Path) -> None:
    axes = {axis: f"axis{axis}" for axis in network.free_axes}
    torch.onnx.export(
        network.eval(),
        (torch.zeros(network.example),),
        path,
        input_names=["pictures"],
        output_names=list(network.outputs),
        dynamic_axes={"pictures": axes},
        do_constant_folding=False,
        opset_version=17,
        dynamo=False,
    )
    model = onnx.load(path)
    for node in model.graph.node:
        node.doc_string = ""  # the exporter puts source paths here
    onnx.save(model, path)


def load_exported(network: Network, path: Path) -> None:
    stored = {
        t.name: torch.tensor(numpy_helper.to_array(t)) for t in onnx.load(path).graph.initializer
    }
    missing = network.load_state_dict(stored, strict=False).missing_keys
    if lacking := [name for name in missing if not name.endswith("num_batches_tracked")]:
        raise ValueError(f"{path} is another network: it lacks {lacking[0]}")
