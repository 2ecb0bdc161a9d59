"""The camera's picture as a paired device may see it: without anybody's own cards."""

from collections.abc import Collection

from vision.arrays import Image
from vision.drawing import outlined
from vision.pipeline import Pipeline
from vision.privacy import blurred, concealed
from vision.scene.track import Stage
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
        picture, shown = view.frame, [t for t in pipeline.lying if t.stage is Stage.LAID]
    else:
        shown = [track for track in pipeline.lying if track.number in public]
        clear = [track.corners for track in shown if track.in_the_clear]
        picture = concealed(view, clear, pipeline.card_length)
    named = [(mapped(track.corners, view.from_table), track.best) for track in shown]
    return outlined(picture, named * labels)
