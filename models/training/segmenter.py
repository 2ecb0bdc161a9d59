"""The segmenter: what each cell of the small picture shows, and what tracking needs of it."""

import numpy as np
import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.render.tabletops import FACE_OR_TABLE, Tabletop, Tabletops
from vision.arrays import Array
from vision.weights import SEGMENTER_STRIDE, Surface

SIDE = 192
BACKBONE = "mobilenetv4_conv_small.e2400_r224_in1k"
_STAGES = 3  # of the backbone, which end at a stride of 16
_NUMBERS = len(Surface) + 4  # then the way along an arm, whether a card is held, and its size
# A weight for each surface: a missed face is a lost play, but a false one only costs a look.
_WEIGHTS = (1, 4.5, 2.2, 3, 1.3)


def _conv(inputs: int, outputs: int, size: int, groups: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, size, padding=size // 2, groups=groups, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Segmenter(nn.Module):
    batch = 16
    outputs = ("surfaces", "ways", "held", "sizes")
    example = (1, 3, SIDE, SIDE)
    free_axes = (2, 3)

    def __init__(self, pretrained: bool) -> None:
        super().__init__()
        whole = timm.create_model(BACKBONE, pretrained=pretrained)
        self.stem, self.stages = nn.Sequential(whole.conv_stem, whole.bn1), whole.blocks[:_STAGES]
        self.coarse = _conv(96, 64, 1)
        self.middle = nn.Sequential(_conv(64, 48, 3), _conv(48, 32, 1))
        self.fine = nn.Sequential(_conv(32, 32, 3, groups=32), _conv(32, 32, 1))
        self.answers = nn.Sequential(nn.Conv2d(32, _NUMBERS * 4, 1), nn.PixelShuffle(2))

    def forward(self, pictures: Tensor) -> tuple[Tensor, ...]:
        fine = self.stages[0](self.stem((pictures.flip(1) - 115) / 58))  # it was taught in RGB
        middle = self.stages[1](fine)
        coarse = self.coarse(self.stages[2](middle))
        middle = self.middle(middle + functional.interpolate(coarse, scale_factor=2.0))
        fine = self.fine(fine + functional.interpolate(middle, scale_factor=2.0))
        return tuple(self.answers(fine).split([len(Surface), 2, 1, 1], 1))

    @staticmethod
    def samples(source: Tabletops) -> list[tuple[Array, ...]]:
        scene = source.any(SIDE)
        return [Segmenter._labelled(scene), Segmenter._labelled(scene.half_turned())]

    @staticmethod
    def _labelled(scene: Tabletop) -> tuple[Array, ...]:
        cells = scene.labels[::SEGMENTER_STRIDE, ::SEGMENTER_STRIDE]
        return scene.picture, np.moveaxis(cells, -1, 0).copy()

    @staticmethod
    def losses(said: tuple[Tensor, ...], *labels: Tensor) -> dict[str, Tensor]:
        surfaces, ways, held, sizes = said
        surface, true_ways, true_held, true_sizes = labels[0].split([1, 2, 1, 1], 1)
        logs = surfaces.contiguous().log_softmax(1)
        either = torch.logaddexp(logs[:, Surface.TABLE], logs[:, Surface.FACE])
        surface = surface[:, 0].long()
        named = functional.nll_loss(
            logs, surface, logs.new_tensor(_WEIGHTS), ignore_index=FACE_OR_TABLE
        )
        unheld = functional.binary_cross_entropy_with_logits(
            held, true_held.nan_to_num(), reduction="none"
        )
        return {
            "surface": 3 * (named - (either * (surface == FACE_OR_TABLE)).mean()),
            "way": _where_known((ways - true_ways.nan_to_num()).square(), true_ways),
            "held": _where_known(unheld, true_held),
            "size": _where_known((sizes - true_sizes.nan_to_num()).abs(), true_sizes),
        }


def _where_known(losses: Tensor, labels: Tensor) -> Tensor:
    known = ~labels.isnan()
    return (losses * known).sum() / known.sum().clamp(min=1)
