"""The camera's picture as a paired device may see it: without anybody's own cards."""

from collections.abc import Collection

from vision.area import Area
from vision.arrays import Image
from vision.drawing import outlined
from vision.grid import mapped
from vision.pipeline import Pipeline
from vision.privacy import blurred, concealed
from vision.track import Stage

STALE = 1.0  # seconds for which the table has not been found in the picture


def preview(
    frame: Image,
    time: float,
    pipeline: Pipeline,
    played: Collection[int] | None,
    area: Area | None,
    labels: bool = True,
) -> Image:
    """`played` are the tracks that everybody has seen; None between hands."""
    view, paper = pipeline.view, pipeline.paper
    if view is None or paper is None or time - view.time > STALE:
        return frame if played is None else blurred(frame)
    public = [
        track
        for track in pipeline.lying
        if (
            track.stage is Stage.LAID and not track.first.bunched
            if played is None
            else track.number in played
        )
    ]
    within = area.corners if area and played is not None else None
    picture = concealed(view, paper, [track.corners for track in public], within)
    named = [(mapped(track.corners, view.from_table), track.best) for track in public]
    return outlined(picture, named * labels)
