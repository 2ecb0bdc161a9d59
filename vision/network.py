"""Runs an ONNX network."""

import os
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
import onnxruntime

from referee.refusal import Refusal
from vision.arrays import Array, Image
from vision.weights import FOLDER

MAX_BYTES = 256 * 2**20  # the largest oriented-box YOLO11 has 225 MB


class Network:
    def __init__(self, path: Path, threads: int | None = None, one_size: bool = False) -> None:
        """With pictures of `one_size`, memory is planned once and used again."""
        onnxruntime.disable_telemetry_events()  # the switch for Windows
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or min(2, os.cpu_count() or 1)
        options.log_severity_level = 3
        # Spinning burns a core between frames; for many sizes, an arena would hoard memory.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_mem_pattern = options.enable_cpu_mem_arena = one_size
        if path.stat().st_size > MAX_BYTES:
            raise Refusal(f"{path} is too large: weights have {MAX_BYTES >> 20} MB at most")
        model = path.read_bytes()
        try:
            self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
            (taken,) = self._session.get_inputs()
        except Exception as error:  # its errors share no narrower base
            if path.parent == FOLDER:
                raise damaged(path) from error
            raise Refusal(
                f"{path} is damaged, or is not ONNX; 'yolo export format=onnx' converts a .pt file"
            ) from error
        # It would keep the whole file, for a change of provider. Given a path it would not, but
        # some releases fail on a path that Windows cannot write in its code page.
        self._session.disable_fallback()
        self._session._model_bytes = None
        self._input, self._type = taken.name, np.float16 if "16" in taken.type else np.float32
        self.shape = [size if isinstance(size, int) else None for size in taken.shape]
        self.outputs: list[str] = [output.name for output in self._session.get_outputs()]
        self.metadata: dict[str, str] = self._session.get_modelmeta().custom_metadata_map

    def __call__(self, pictures: list[Image], outputs: list[str] | None) -> list[Array]:
        batch = np.ascontiguousarray(np.stack(pictures).transpose(0, 3, 1, 2), self._type)
        return list(self._session.run(outputs, {self._input: batch}))


def stored_arrays(path: Path) -> dict[str, Array]:
    """The weights of networks that are small enough to need no runtime."""
    try:
        with np.load(path) as stored:
            return dict(stored)
    except (BadZipFile, EOFError, OSError, ValueError) as error:
        raise damaged(path) from error


def damaged(path: Path) -> Refusal:
    return Refusal(f"the weights in {path} are damaged: install Julepe again")
