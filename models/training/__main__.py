"""Train one network for a stated time on freshly rendered pictures, exporting as it goes."""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable
from copy import deepcopy
from functools import partial
from pathlib import Path
from random import Random

import cv2
import torch
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from models.render.filmed import Filmed
from models.render.tabletops import Tabletops
from models.render.wardrobe import Wardrobe
from models.training.export import Network, export, load_exported
from models.training.feed import Feed, Rendered, Samples
from models.training.locator import Locator
from models.training.muon import Muon
from models.training.reader import Reader
from models.training.segmenter import Segmenter

CHECKPOINT_SECONDS = 180
WARM_UP_STEPS = 40
BATCHES_KEPT = 200
AVERAGED_STEPS = 4  # between two additions to the average, which is what is exported
FILMED = 0.25  # of the samples; the rest are rendered, or other decks would be forgotten


def sampler(network: Network, wardrobe: Wardrobe, dataset: Path | None) -> Callable[[], Samples]:
    if isinstance(network, Segmenter):
        return partial(network.samples, Tabletops(wardrobe))
    filmed = dataset and Filmed(dataset, wardrobe.rng)
    return lambda: network.samples(
        filmed if filmed and wardrobe.rng.random() < FILMED else wardrobe
    )


def train(network: Network, wardrobe: Wardrobe, options: argparse.Namespace) -> None:
    device = torch.device(options.device)
    on_a_gpu, batch = device.type == "cuda", options.batch or network.batch
    rendered = Rendered(sampler(network, wardrobe, options.dataset), batch, wardrobe.rng)
    feed = Feed(rendered, options.workers, BATCHES_KEPT * batch, device)
    network.to(device, memory_format=torch.channels_last).train()
    hidden = {n: w for n, w in network.named_parameters() if w.ndim > 1 and min(w.shape[:2]) > 20}
    muon = Muon(list(hidden.values()))
    adam = torch.optim.AdamW(
        [w for n, w in network.named_parameters() if n not in hidden], weight_decay=0
    )
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.96), use_buffers=True)
    losses: dict[str, list[torch.Tensor]] = defaultdict(list)
    clock = time.monotonic if on_a_gpu else time.process_time
    start, saved = clock(), time.monotonic()
    step, progress = 0, 0.0
    while progress < 1:
        step += 1
        rate = options.rate + (options.final_rate - options.rate) * progress
        rate *= min(1, step / WARM_UP_STEPS)
        pictures, *labels = feed.batch(batch)
        with torch.autocast(device.type, torch.bfloat16, options.bfloat16):
            said = network(pictures)
        said = said.float() if isinstance(said, torch.Tensor) else tuple(s.float() for s in said)
        parts = network.losses(said, *labels)
        network.zero_grad()
        torch.stack(list(parts.values())).sum().backward()
        with torch.autocast(device.type, torch.bfloat16, options.bfloat16):
            muon.step(rate)
        adam.param_groups[0]["lr"] = rate / 5
        adam.step()
        if step % AVERAGED_STEPS == 1:
            average.update_parameters(network)
        for name, loss in parts.items():
            losses[name].append(loss.detach())
        progress = (clock() - start) / (options.minutes * 60)
        if progress >= 1 or time.monotonic() - saved > CHECKPOINT_SECONDS:
            saved = time.monotonic()
            draft = options.out / f"{options.network}.part"
            export(deepcopy(average.module).cpu(), draft)
            draft.replace(draft.with_suffix(".onnx"))
            means = " ".join(f"{name} {torch.stack(v).mean():.3f}" for name, v in losses.items())
            counts = f"{step * batch} pictures from {feed.ring.added} rendered"
            print(f"{progress:4.0%} {counts}: {means}", flush=True)
            losses.clear()
    feed.close()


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
    parser.add_argument("--minutes", type=float, default=60, help="on a CPU, of its own time")
    parser.add_argument("--rate", type=float, default=0.015, help="learning rate at the start")
    parser.add_argument("--final-rate", type=float, default=0.0003)
    parser.add_argument("--device", default="cpu", help="or cuda")
    parser.add_argument("--workers", type=int, default=0, help="processes that render for a GPU")
    parser.add_argument("--batch", type=int, help="pictures to a step, if not the network's own")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--bfloat16", action="store_true", help="quicker if the CPU has it")
    parser.add_argument("--seed", type=int, default=0, help="use a new one for each run")
    options = parser.parse_args()
    if options.dataset and options.network == "segmenter":
        parser.error("a data set has no masks of hands, so the segmenter cannot learn from one")
    cv2.setNumThreads(1)
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    torch.backends.cudnn.benchmark = True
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
