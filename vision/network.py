"""Runs one of the shipped ONNX networks."""

import os
from pathlib import Path

import numpy as np
import onnxruntime

from referee.refusal import Refusal
from vision.arrays import Array, Image


class Network:
    def __init__(self, path: Path, threads: int | None = None) -> None:
        onnxruntime.disable_telemetry_events()  # the switch for Windows
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or min(2, os.cpu_count() or 1)
        options.log_severity_level = 3
        # Spinning burns a core between frames; a plan for each input size would hoard memory.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_mem_pattern = False
        model = path.read_bytes()
        try:
            self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        except Exception as error:  # its errors share no narrower base
            raise Refusal(f"the weights in {path} are damaged: install Julepe again") from error

    def __call__(self, pictures: list[Image], outputs: list[str]) -> list[Array]:
        batch = np.ascontiguousarray(np.stack(pictures).transpose(0, 3, 1, 2), np.float32)
        return list(self._session.run(outputs, {"pictures": batch}))
