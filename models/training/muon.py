"""Muon for convolutions. torch's own takes only matrices, in bfloat16, which most CPUs emulate."""

import torch
from torch import Tensor


class Muon:
    def __init__(self, weights: list[Tensor], momentum: float = 0.92, decay: float = 0.04) -> None:
        self.weights, self.momentum, self.decay = weights, momentum, decay
        self.velocities = [torch.zeros_like(weight) for weight in weights]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weight, velocity in zip(self.weights, self.velocities, strict=True):
            assert weight.grad is not None
            velocity.lerp_(weight.grad, 1 - self.momentum)
            ahead = weight.grad.lerp(velocity, self.momentum).reshape(len(weight), -1)
            weight.mul_(1 - rate * self.decay).sub_(
                _orthogonal(ahead).view(weight.shape), alpha=rate
            )


def _orthogonal(matrix: Tensor) -> Tensor:
    """Newton-Schulz steps, with the coefficients published for Muon."""
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (-4.775 * gram + 2.0315 * gram @ gram) @ matrix
    return matrix
