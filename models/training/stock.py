"""Train a one-class oriented-box locator with Ultralytics' own trainer, and export it."""

import argparse
import json
import time
from pathlib import Path
from random import Random
from typing import Any

import cv2
import numpy as np
import torch
from ultralytics import YOLO, settings

from models.render.scenes import Scene, any_scene
from models.render.wardrobe import Wardrobe
from models.training.locator import LEAST_SHOWING, SIDE

CHECKED_ON = 200  # scenes kept for the trainer's own validation
UNLABELLED = 0.01  # of a scene; this trainer cannot be told to ignore a background's own cards
BATCH = 32


def render(wardrobe: Wardrobe, folder: Path, scenes: int) -> Path:
    """Returns the description of the set."""
    for split, count in (("train", scenes), ("val", CHECKED_ON)):
        pictures, labels = (folder / part / split for part in ("images", "labels"))
        pictures.mkdir(parents=True, exist_ok=True)
        labels.mkdir(parents=True, exist_ok=True)
        for number in range(count):
            scene = _fully_labelled(wardrobe)
            cv2.imwrite(str(pictures / f"{number}.jpg"), scene.picture)
            (labels / f"{number}.txt").write_text("".join(_labels(scene)))
    description = folder / "data.yaml"
    description.write_text(
        json.dumps({"train": "images/train", "val": "images/val", "names": ["card"]})
    )
    return description


def _fully_labelled(wardrobe: Wardrobe) -> Scene:
    while True:
        scene = any_scene(wardrobe, SIDE)
        if np.mean((scene.unlabelled > 0) & (scene.owners == 0)) < UNLABELLED:
            return scene


def _labels(scene: Scene) -> list[str]:
    """Outlines cut at the picture's edge, to which the trainer fits its boxes."""
    edge = np.array([[0, 0], [SIDE, 0], [SIDE, SIDE], [0, SIDE]], np.float32)
    lines = []
    for owner, quad in enumerate(scene.quads, 1):
        if np.count_nonzero(scene.owners == owner) >= LEAST_SHOWING * cv2.contourArea(quad):
            area, inside = cv2.intersectConvexConvex(np.asarray(quad + 0.5, np.float32), edge)
            if area and len(inside) > 3:
                numbers = np.clip(inside.ravel() / SIDE, 0, 1)
                lines.append(f"0 {' '.join(f'{number:.4f}' for number in numbers)}\n")
    return lines


def train(description: Path, options: argparse.Namespace) -> Path:
    """Returns the export. Rendering counts in the time, as it does for the project's own."""
    began = time.process_time()

    def count_cpu_time(trainer: Any) -> None:  # its own limit runs by the wall clock
        torch.set_num_threads(1)
        trainer.train_time_start = time.time() - (time.process_time() - began)

    model = YOLO(options.model)
    model.add_callback("on_train_batch_start", count_cpu_time)
    model.train(
        data=description, time=(options.minutes * 60 - began) / 3600, project=options.out.resolve(),
        name="stock", exist_ok=True, imgsz=SIDE, batch=BATCH, nbs=BATCH, device="cpu", workers=0,
        optimizer="AdamW", lr0=0.002, warmup_epochs=0.3, warmup_bias_lr=0, seed=options.seed,
        pretrained=False, amp=False, plots=False, deterministic=False,
        # The renderer has varied all else.
        mosaic=0, scale=0, translate=0, hsv_h=0, hsv_s=0, hsv_v=0, fliplr=0.5, flipud=0.5,
    )  # fmt: skip
    return Path(model.export(format="onnx", dynamic=True, imgsz=SIDE))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.training.stock", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="folder with decks/ and photos/")
    parser.add_argument("--out", type=Path, default=Path("runs"))
    parser.add_argument("--model", default="yolo11n-obb.yaml")
    parser.add_argument("--minutes", type=float, default=130, help="of CPU time")
    parser.add_argument("--scenes", type=int, default=24_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    settings.update({"sync": False})  # no usage reports
    wardrobe = Wardrobe(options.data, Random(options.seed))
    print(train(render(wardrobe, options.out / "scenes", options.scenes), options))


if __name__ == "__main__":
    main()
