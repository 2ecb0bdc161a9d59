"""A locator from any oriented-box model that Ultralytics has exported to ONNX."""

import cv2
import numpy as np

from vision.arrays import Array, Image, Quad
from vision.cards.locator import MOST_CARDS, Outline, shrunk
from vision.network import Network

LEAST_SCORE = 0.1  # low, since the reader turns down what is no card
SAME_BOX = 0.6  # overlap
_PADDING, _STRIDE = 114, 32  # as Ultralytics has them


class BoxLocator:
    """Its classes are ignored: the reader names the cards."""

    def __init__(self, network: Network) -> None:
        self._network, about = network, network.metadata
        self._stride = int(about.get("stride", _STRIDE))
        self._listed = about.get("end2end") == "True" or "'nms': True" in about.get("args", "")

    def __call__(self, picture: Image, scale: float) -> list[Outline]:
        """As `Locator`, but a model of a fixed size sees no more pixels than that."""
        (height, width), (batch, _, rows, columns) = picture.shape[:2], self._network.shape
        if rows and columns:
            scale = min(scale, rows / height, columns / width)
        size = (max(1, round(width * scale)), max(1, round(height * scale)))
        below = rows - size[1] if rows else -size[1] % self._stride
        beside = columns - size[0] if columns else -size[0] % self._stride
        padded = cv2.copyMakeBorder(
            shrunk(picture, size), 0, below, 0, beside, cv2.BORDER_CONSTANT, value=(_PADDING,) * 3
        )
        said = self._network([padded[..., ::-1] / np.float32(255)] * (batch or 1), None)[0][0]
        rows_of_boxes = (said if self._listed else said.T).astype(np.float32)
        scores = rows_of_boxes[:, 4 : 5 if self._listed else -1].max(axis=1)
        back = np.array([width / size[0], height / size[1]], np.float32)
        return [
            Outline(quad * back - 0.5, score) for quad, score in _distinct(rows_of_boxes, scores)
        ]


def _distinct(boxes: Array, scores: Array) -> list[tuple[Quad, float]]:
    """A box begins with its centre and size, and ends with its angle."""
    best = [n for n in np.argsort(-scores)[: 10 * MOST_CARDS] if scores[n] > LEAST_SCORE]
    upright = [
        ((x, y), (min(w, h), max(w, h)), float(np.degrees(angle)) + 90 * (w > h))
        for x, y, w, h, *_, angle in boxes[best].tolist()
    ]
    kept = cv2.dnn.NMSBoxesRotated(upright, scores[best].tolist(), LEAST_SCORE, SAME_BOX)
    return [
        (np.roll(cv2.boxPoints(upright[n]), -1, axis=0), float(scores[best[n]]))
        for n in kept[:MOST_CARDS]
    ]
