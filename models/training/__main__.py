"""Train one network for a stated time on freshly rendered pictures, exporting as it goes."""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import cv2
import numpy as np
import torch
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from models.render.filmed import Filmed
from models.render.tabletops import Tabletops
from models.render.wardrobe import Wardrobe
from models.training.export import Network, export, load_exported
from models.training.locator import Locator
from models.training.muon import Muon
from models.training.reader import Reader
from models.training.segmenter import Segmenter

CHECKPOINT_SECONDS = 180
WARM_UP_STEPS = 40
WAITING = 60  # batches among which a picture's half-turn waits
FILMED = 0.25  # of the samples; the rest are rendered, or other decks would be forgotten

Samples = list[tuple[Any, ...]]


def sampler(network: Network, wardrobe: Wardrobe, dataset: Path | None) -> Callable[[], Samples]:
    if isinstance(network, Segmenter):
        return partial(network.samples, Tabletops(wardrobe))
    filmed = dataset and Filmed(dataset, wardrobe.rng)
    return lambda: network.samples(
        filmed if filmed and wardrobe.rng.random() < FILMED else wardrobe
    )


def batches(draw: Callable[[], Samples], size: int, rng: Random) -> Iterator[list[torch.Tensor]]:
    """Rendering costs as much as learning, so each picture serves again, later and upside down."""
    waiting: Samples = []
    while True:
        while len(waiting) < WAITING * size:
            waiting += draw()
        rng.shuffle(waiting)
        samples = [waiting.pop() for _ in range(size)]
        yield [torch.from_numpy(np.stack(part)) for part in zip(*samples, strict=True)]


def train(network: Network, wardrobe: Wardrobe, options: argparse.Namespace) -> None:
    network.to(memory_format=torch.channels_last).train()
    hidden = {n: w for n, w in network.named_parameters() if w.ndim > 1 and min(w.shape[:2]) > 20}
    muon = Muon(list(hidden.values()))
    adam = torch.optim.AdamW(
        [w for n, w in network.named_parameters() if n not in hidden], weight_decay=0
    )
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.99), use_buffers=True)
    losses: dict[str, list[float]] = defaultdict(list)
    start, saved = time.process_time(), time.monotonic()
    feed = batches(sampler(network, wardrobe, options.dataset), network.batch, wardrobe.rng)
    step, progress = 0, 0.0
    while progress < 1:
        step += 1
        rate = (options.rate + (options.final_rate - options.rate) * progress) * min(
            1, step / WARM_UP_STEPS
        )
        pictures, *labels = next(feed)
        with torch.autocast("cpu", enabled=options.bfloat16):
            said = network(pictures.permute(0, 3, 1, 2).float())
        said = said.float() if isinstance(said, torch.Tensor) else tuple(s.float() for s in said)
        parts = network.losses(said, *labels)
        network.zero_grad()
        torch.stack(list(parts.values())).sum().backward()
        with torch.autocast("cpu", enabled=options.bfloat16):
            muon.step(rate)
        adam.param_groups[0]["lr"] = rate / 5
        adam.step()
        average.update_parameters(network)
        for name, loss in parts.items():
            losses[name].append(loss.item())
        progress = (time.process_time() - start) / (options.minutes * 60)
        if progress >= 1 or time.monotonic() - saved > CHECKPOINT_SECONDS:
            saved = time.monotonic()
            draft = options.out / f"{options.network}.part"
            export(average.module, draft)
            draft.replace(draft.with_suffix(".onnx"))
            means = " ".join(f"{name} {np.mean(values):.3f}" for name, values in losses.items())
            print(f"{progress:4.0%} {step * network.batch} pictures: {means}", flush=True)
            losses.clear()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.training", description=__doc__)
    parser.add_argument("network", choices=("locator", "reader", "segmenter"))
    parser.add_argument(
        "--data", type=Path, required=True, help="folder with decks/, hands/ and photos/"
    )
    parser.add_argument("--out", type=Path, default=Path("runs"))
    parser.add_argument("--start", type=Path, help="an exported network to go on from")
    parser.add_argument("--dataset", type=Path, help="from 'julepe dataset', to mix in")
    parser.add_argument("--decoys", type=Path, help="outlines of real things that are no card")
    parser.add_argument("--minutes", type=float, default=60, help="of CPU time, so it can pause")
    parser.add_argument("--rate", type=float, default=0.015, help="learning rate at the start")
    parser.add_argument("--final-rate", type=float, default=0.0003)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--bfloat16", action="store_true", help="quicker if the CPU has it")
    parser.add_argument("--seed", type=int, default=0, help="use a new one for each run")
    options = parser.parse_args()
    if options.dataset and options.network == "segmenter":
        parser.error("a data set has no masks of hands, so the segmenter cannot learn from one")
    cv2.setNumThreads(1)
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    torch.manual_seed(options.seed)
    makers: dict[str, Callable[[], Network]] = {
        "locator": Locator,
        "reader": Reader,
        "segmenter": partial(Segmenter, pretrained=not options.start),
    }
    network = makers[options.network]()
    if options.start:
        load_exported(network, options.start)
    options.out.mkdir(parents=True, exist_ok=True)
    train(network, Wardrobe(options.data, Random(options.seed), options.decoys), options)


if __name__ == "__main__":
    main()
