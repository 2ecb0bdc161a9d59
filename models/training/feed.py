"""Batches for training: fresh samples go into a ring, from which each is drawn several times."""

from collections.abc import Callable, Iterator
from random import Random
from threading import Event, Thread
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader, IterableDataset

Samples = list[tuple[Any, ...]]


class Rendered(IterableDataset[list[Tensor]]):
    """Lots of `size` samples, without end."""

    def __init__(self, draw: Callable[[], Samples], size: int, rng: Random) -> None:
        self._draw, self._size, self._rng = draw, size, rng

    def __iter__(self) -> Iterator[list[Tensor]]:
        self._rng.seed(torch.initial_seed())  # each worker has its own
        while True:
            samples: Samples = []
            while len(samples) < self._size:
                samples += self._draw()
            yield [torch.from_numpy(np.stack(part)) for part in zip(*samples, strict=True)]


class Ring:
    """The latest samples."""

    def __init__(self, first: list[Tensor], room: int, device: torch.device) -> None:
        self._parts = [p.new_empty((room, *p.shape[1:]), device=device) for p in first]
        self._room, self._device = room, device
        self.added = 0
        self.add(first)

    def add(self, lot: list[Tensor]) -> None:
        places = (self.added + torch.arange(len(lot[0]), device=self._device)) % self._room
        for kept, part in zip(self._parts, lot, strict=True):
            kept[places] = part.to(self._device)
        self.added += len(places)

    def draw(self, size: int) -> list[Tensor]:
        places = torch.randint(min(self.added, self._room), (size,), device=self._device)
        return [kept[places] for kept in self._parts]


class Feed:
    """Without workers, one lot is rendered for each batch. With them, training never waits."""

    def __init__(self, rendered: Rendered, workers: int, room: int, device: torch.device) -> None:
        self._lots, self._workers = iter(DataLoader(rendered, None, num_workers=workers)), workers
        self.ring = Ring(next(self._lots), room, device)
        while self.ring.added < room // 20:  # or the first samples would be learned by heart
            self.ring.add(next(self._lots))
        self._closed, self._filler = Event(), Thread(target=self._keep_filling, daemon=True)
        self._filler.start()

    def close(self) -> None:
        self._closed.set()
        self._filler.join()

    def _keep_filling(self) -> None:
        while self._workers and not self._closed.is_set():
            self.ring.add(next(self._lots))

    def batch(self, size: int) -> list[Tensor]:
        """The pictures come first, as floats with their colours on the second axis."""
        if not self._workers:
            self.ring.add(next(self._lots))
        pictures, *labels = self.ring.draw(size)
        return [_in_another_light(pictures.permute(0, 3, 1, 2).float()), *labels]


def _in_another_light(pictures: Tensor) -> Tensor:
    """So that a sample never looks quite the same twice."""

    def spread(amount: float, colours: int = 1) -> Tensor:
        return (amount * torch.randn(len(pictures), colours, 1, 1, device=pictures.device)).exp()

    grey = pictures.mean(1, keepdim=True)
    tinted = (grey + (pictures - grey) * spread(0.18)) * spread(0.05, 3) * spread(0.1) / 255
    noise = torch.randn_like(pictures) * spread(0.7)
    return (255 * tinted.clamp(0, 1) ** spread(0.12) + noise).clamp(0, 255)
