"""The reader: from one crop, what it is, its rank and suit, and where its corners really are."""

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.render.crops import Crop, any_crop
from models.render.filmed import Filmed
from models.render.wardrobe import Wardrobe
from referee.cards import Suit
from vision.arrays import Array
from vision.weights import CORNER_UNIT, CROP_QUAD, CROP_SIZE, Kind

_UNKNOWN = -100  # the label that cross_entropy skips
_COLUMNS, _ROWS = CROP_SIZE[0] // 8, CROP_SIZE[1] // 8


def _conv(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.body = nn.Sequential(_conv(width, width), _conv(width, width))

    def forward(self, features: Tensor) -> Tensor:
        refined: Tensor = features + self.body(features)
        return refined


class Reader(nn.Module):
    batch = 48
    outputs = ("kind", "rank", "suit", "corners", "showing", "numerals", "likeness")
    example = (1, 3, CROP_SIZE[1], CROP_SIZE[0])
    free_axes = (0,)

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            _conv(3, 16, 2), _conv(16, 32, 2), _conv(32, 32), _conv(32, 64, 2), _Residual(64)
        )
        self.numerals = nn.Conv2d(64, 13, 1)
        self.middle = nn.Sequential(_conv(64, 96, 2), _Residual(96), _Residual(96))
        self.showing = nn.Conv2d(96, 1, 1)
        self.coarse = nn.Sequential(_conv(96, 128, 2), _Residual(128))
        self.layout = _conv(128, 40, size=1)
        self.likeness = nn.Sequential(
            nn.Linear(800 + 128 + 12, 192), nn.BatchNorm1d(192), nn.ReLU()
        )
        self.answers = nn.Linear(192, len(Kind) + 12 + len(Suit))
        self.corners = nn.Linear(800, 8)
        self.numeral_say = nn.Parameter(torch.tensor(3.0))

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        # Each colour is scaled to its own spread, which takes out most of the lamp.
        centred = crops - crops.mean((2, 3), keepdim=True)
        fine = self.fine(centred / (centred.square().mean((2, 3), keepdim=True).sqrt() + 8))
        numerals, middle = self.numerals(fine), self.middle(fine)
        coarse = self.coarse(middle)
        layout = self.layout(coarse).flatten(1)
        chances = numerals.softmax(1)[:, 1:]
        # At either end of the top and the bottom, since the picture may be a mirror image.
        printed = torch.maximum(
            chances[..., :6, :].amax((2, 3)), chances[..., -6:, :].amax((2, 3))
        ).detach()
        likeness = self.likeness(torch.cat([layout, coarse.mean((2, 3)), printed], 1))
        kind, rank, suit = self.answers(likeness).split([len(Kind), 12, len(Suit)], 1)
        rank = rank + self.numeral_say * printed
        return kind, rank, suit, self.corners(layout), self.showing(middle), numerals, likeness

    @staticmethod
    def samples(source: Wardrobe | Filmed) -> list[tuple[Array, ...]]:
        crop = source.crop() if isinstance(source, Filmed) else any_crop(source)
        return [Reader._labelled(crop), Reader._labelled(crop.half_turned())]

    @staticmethod
    def _labelled(crop: Crop) -> tuple[Array, ...]:
        rank, suit = (
            (crop.card.rank - 1, list(Suit).index(crop.card.suit)) if crop.card else (_UNKNOWN,) * 2
        )
        corners = np.zeros(8, np.float32)
        showing = np.zeros((_ROWS // 2, _COLUMNS // 2), np.float32)
        if crop.quad is not None and crop.showing is not None:
            corners[:] = ((crop.quad - CROP_QUAD) / CORNER_UNIT).ravel()
            showing[:] = (
                cv2.resize(crop.showing * 255, showing.shape[::-1], interpolation=cv2.INTER_AREA)
                / 255
            )
        numerals = np.full((_ROWS, _COLUMNS), _UNKNOWN if crop.numerals is None else 0)
        for x, y in crop.numerals or ():
            distance = np.hypot(np.arange(_COLUMNS) - x / 8, np.arange(_ROWS)[:, None] - y / 8)
            numerals[distance < 1.6] = _UNKNOWN
            numerals[distance < 0.9] = rank + 1
        framed = np.float32(crop.quad is not None)
        return (
            crop.picture,
            np.array([crop.kind, rank, suit]),
            corners,
            showing,
            numerals,
            np.array(framed),
        )

    @staticmethod
    def losses(said: tuple[Tensor, ...], *labels: Tensor) -> dict[str, Tensor]:
        kind, rank, suit, corners, showing, numerals, _ = said
        names, true_corners, true_showing, true_numerals, framed = labels
        off = functional.smooth_l1_loss(corners, true_corners, reduction="none", beta=0.1).mean(1)
        hidden = functional.binary_cross_entropy_with_logits(
            showing[:, 0], true_showing, reduction="none"
        )
        scarce = numerals.new_ones(13)
        scarce[0] = 0.04  # most cells hold no numeral
        return {
            "kind": functional.cross_entropy(kind, names[:, 0], label_smoothing=0.005),
            "rank": functional.cross_entropy(rank, names[:, 1], label_smoothing=0.01),
            "suit": functional.cross_entropy(suit, names[:, 2], label_smoothing=0.01),
            "corners": 2 * (off * framed).mean(),
            "showing": (hidden.mean((1, 2)) * framed).mean(),
            "numerals": functional.cross_entropy(numerals, true_numerals, scarce),
        }
