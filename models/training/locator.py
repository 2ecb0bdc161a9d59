"""The locator: every cell where a card shows votes for that card's whole outline."""

from pathlib import Path

import cv2
import numpy as np
from torch import Tensor, nn
from torch.nn import functional
from ultralytics import settings
from ultralytics.nn.tasks import BaseModel, parse_model
from ultralytics.utils import YAML

from models.render.filmed import Filmed
from models.render.scenes import Scene, any_scene
from models.render.wardrobe import Wardrobe
from vision.arrays import Array
from vision.weights import STRIDE, encode_quad

SIDE = 192
LEAST_SHOWING = 0.18  # of a card's area; less than this cannot say where the rest lies


class Locator(nn.Module):
    batch = 16
    outputs = ("cells",)
    example = (1, 3, SIDE, SIDE)
    free_axes = (0, 2, 3)

    def __init__(self) -> None:
        super().__init__()
        settings.update({"sync": False})  # no usage reports
        self.yolo = BaseModel()
        layout = YAML.load(Path(__file__).with_suffix(".yaml"))
        self.yolo.model, self.yolo.save = parse_model(layout, ch=3, verbose=False)

    def forward(self, pictures: Tensor) -> Tensor:
        cells: Tensor = self.yolo.predict((pictures - 120) / 64)
        return cells

    @staticmethod
    def samples(source: Wardrobe | Filmed) -> list[tuple[Array, ...]]:
        scene = source.scene(SIDE) if isinstance(source, Filmed) else any_scene(source, SIDE)
        return [Locator._labelled(scene), Locator._labelled(scene.half_turned())]

    @staticmethod
    def _labelled(scene: Scene) -> tuple[Array, ...]:
        cells = SIDE // STRIDE
        on_card = np.zeros((cells, cells), np.float32)
        judged = 1 - scene.unlabelled[STRIDE // 2 :: STRIDE, STRIDE // 2 :: STRIDE].astype(
            np.float32
        )
        weight, wanted = np.zeros_like(on_card), np.zeros((7, cells, cells), np.float32)
        for owner, quad in enumerate(scene.quads, 1):
            mask = (scene.owners == owner).astype(np.float32)
            share = cv2.resize(mask, (cells, cells), interpolation=cv2.INTER_AREA)
            rows, columns = np.nonzero(share > 0.55)
            if share.sum() * STRIDE**2 < LEAST_SHOWING * cv2.contourArea(quad) or not len(rows):
                judged[share > 0.3] = 0
                continue
            on_card[rows, columns] = judged[rows, columns] = 1
            weight[rows, columns] = len(rows) ** -0.5  # or large cards would drown small ones
            points = (np.column_stack([columns, rows]) + 0.5) * STRIDE - 0.5
            wanted[:, rows, columns] = encode_quad(quad, points).T
        return scene.picture, on_card, judged, weight, wanted

    @staticmethod
    def losses(said: Tensor, *labels: Tensor) -> dict[str, Tensor]:
        on_card, judged, weight, wanted = labels
        error = functional.smooth_l1_loss(said[:, 1:8], wanted, reduction="none", beta=0.03).sum(1)
        doubt = (said[:, 8] - (error.detach() + 0.05).log()).abs()
        # The root gives easy cells, which are the ones that win the vote, a larger say.
        outline = (error + 0.3).sqrt() * 2
        return {
            "card": 3 * functional.binary_cross_entropy_with_logits(said[:, 0], on_card, judged),
            "outline": (outline * weight).sum() / weight.sum().clamp(min=1),
            "doubt": 0.3 * (doubt * weight).sum() / weight.sum().clamp(min=1),
        }
