"""The camera's picture as a paired device may see it: without anybody's own cards."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from math import cos

import cv2

from vision.arrays import Image
from vision.drawing import outlined, tinted, with_arm
from vision.pipeline import Pipeline
from vision.privacy import blurred, concealed
from vision.scene.track import Track
from vision.steady.grid import mapped

STALE = 1.0  # seconds for which the table has not been found in the picture


def preview(
    frame: Image,
    time: float,
    pipeline: Pipeline,
    public: Collection[int] | None,
    labels: bool = True,
) -> Image:
    """`public` are the tracks that everybody has seen; None while no card is a secret."""
    view = pipeline.view
    if view is None or time - view.time > STALE:
        return frame if public is None else blurred(frame)
    if public is None:
        picture, shown = view.frame, pipeline.lying
    else:
        shown = [track for track in pipeline.lying if track.number in public]
        clear = [track.corners for track in shown if track.in_the_clear]
        picture = concealed(view, clear, pipeline.card_length)
    named = [(mapped(track.corners, view.from_table), track.best) for track in _on_top(shown)]
    return outlined(picture, named * labels)


def _on_top(tracks: Sequence[Track]) -> Iterator[Track]:
    """Of these, lowest first. A covered card's outline and name would deface the card on it."""
    for place, track in enumerate(tracks, 1):
        if not any(track.overlaps(upper.corners) for upper in tracks[place:]):
            yield track


def with_masks(picture: Image, pipeline: Pipeline, seats: Mapping[str, float]) -> Image:
    """Over a preview: what the segmenter sees, and whose hand holds what. `seats` are bearings."""
    moment = pipeline.observer.moment
    if moment is None or moment.view.frame.shape != picture.shape:
        return picture
    view, size = moment.view, picture.shape[1::-1]
    onto = view.from_table @ view.grid.to_table
    picture = tinted(
        picture, cv2.warpPerspective(moment.scene.surfaces, onto, size, flags=cv2.INTER_NEAREST)
    )
    for hand in pipeline.observer.arms.hands(moment):
        bearing = pipeline.observer.bearing_of(hand, moment)
        owner = max(seats, key=lambda player: cos(seats[player] - bearing), default="?")
        label = f"{owner}: {hand.holds.name.lower()}" if hand.holds else owner
        picture = with_arm(picture, mapped(hand.path, view.from_table), label)
    return picture
