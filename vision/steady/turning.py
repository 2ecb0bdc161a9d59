"""A phone that changes its mind about which way is up turns the picture between two frames."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.arrays import Array, Image
from vision.steady.grid import scaling

# As the spread of the logarithm of one picture against another.
PLAINLY = 0.012  # from which they differ
CLEARLY_LESS = 0.4  # of that

CLOTH = 0.75  # the part of the picture that is compared: the rest may be cards and arms on the move
SHRINK = 8  # times, which leaves the lamp's light and takes out the noise


def turns(shape: tuple[int, ...], onto: tuple[int, ...]) -> Iterator[Array]:
    """The homographies back to a picture of shape `onto`, if it was turned to give `shape`."""
    height, width = shape[:2]
    half = np.array([[-1, 0, width - 1], [0, -1, height - 1], [0, 0, 1.0]])
    quarter = np.array([[0, 1, 0], [-1, 0, width - 1], [0, 0, 1.0]])
    if (width > height) == (onto[1] > onto[0]):
        yield scaling(onto[1] / width, onto[0] / height) @ half
    else:
        stretch = scaling(onto[1] / height, onto[0] / width)
        yield from (stretch @ quarter, stretch @ quarter @ half)


def turn_by_the_light(before: Image, after: Image) -> Array | None:
    """On a bare, plain cloth, only the unevenness of the light shows that it has turned."""
    tried = list(turns(after.shape, before.shape))
    upright = [np.eye(3)] if after.shape == before.shape else []
    errors = [_unlike(before, after, turn) for turn in tried + upright]
    best = int(np.argmin(errors))
    clear = max(errors) > PLAINLY and errors[best] < CLEARLY_LESS * max(errors)
    return tried[best] if clear and best < len(tried) else None


def _unlike(before: Image, after: Image, turn: Array) -> float:
    after = cv2.warpPerspective(after, turn, before.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
    size = (before.shape[1] // SHRINK, before.shape[0] // SHRINK)
    one, other = (
        np.log(cv2.resize(grey.astype(np.float32), size, interpolation=cv2.INTER_AREA) + 8)
        for grey in (before, after)
    )
    change = one - other if size[0] > size[1] else (one - other).T
    change -= np.median(change, axis=1, keepdims=True)  # a lamp's bands
    return float(np.quantile(np.abs(change), CLOTH))
