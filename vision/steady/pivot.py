"""How a picture moves when the camera swings on its mount: three angles, and nothing else.

A chain of free homographies, each fitted to a few cards, shears and twists a little more with
every link. A chain of pivots is still a pivot.
"""

import cv2
import numpy as np

from vision.arrays import Array

FOCAL = 0.8  # lengths of the picture: the lens of most phones and webcams
LEAST_ROLL = 0.1  # pixels by which a roll must move the points, or it is noise


def pivot(there: Array, here: Array, shape: tuple[int, ...], may_roll: bool) -> Array:
    """The homography that best takes these points of a picture to those."""
    focal = FOCAL * max(shape)
    lens = np.array([[focal, 0, shape[1] / 2], [0, focal, shape[0] / 2], [0, 0, 1]])
    to_rays = np.linalg.inv(lens)
    one, other = (_rays(points, to_rays) for points in (there, here))
    axis = other.mean(axis=0)
    turn = cv2.Rodrigues(np.cross(one.mean(axis=0), axis) / (axis @ axis))[0]
    if may_roll:
        turned = one @ turn.T
        sideways = np.cross(axis, turned)
        reach = np.square(sideways).sum()
        roll = (sideways * (other - turned)).sum() / reach
        if abs(roll) * focal * np.sqrt(reach / len(one)) > LEAST_ROLL:
            turn = cv2.Rodrigues(roll * axis)[0] @ turn
    return np.asarray(lens @ turn @ to_rays)


def _rays(points: Array, to_rays: Array) -> Array:
    rays = points @ to_rays[:, :2].T + to_rays[:, 2]
    return np.asarray(rays / np.linalg.norm(rays, axis=1, keepdims=True))
