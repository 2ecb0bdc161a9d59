"""Whether a card that has been read lies on the table, or is still in somebody's hand."""

from math import exp

from vision.scene.moment import Moment
from vision.scene.track import SAME_PATTERN, Track
from vision.sighting import ON_TOP
from vision.steady.grid import share

# The segmenter's chance that it is held, below which it lies on the table:
MAX_HELD = 0.07
MAX_HELD_BY_ANOTHER = 0.3  # if it has just flown in, and only some other hand touches it
MAX_HELD_FREE = 0.8  # and if none does

JUST_COME_S = 2.5
FORGETTING_S = 0.3  # in which that chance falls e times, once no hand touches the card
FINGERS_S = 0.45  # that a doubtful card is given, for fingers to leave it


def lies(track: Track, moment: Moment, elapsed: float) -> bool:
    """Call for each frame, with the seconds since the last."""
    scene, age, touched = moment.scene, moment.time - track.first_seen, track.touched(moment)
    held = track.held_chance(moment)
    # A fan seems to lie on the table in one frame or another, so the highest chance is kept.
    track.held = max(held, track.held * (1 if touched else exp(-elapsed / FORGETTING_S)))
    if track.pattern_kept(moment) < SAME_PATTERN or (
        touched and not track.sure and age < FINGERS_S
    ):
        return False
    if track.cut_off and not (age < JUST_COME_S and (track.reach & scene.backs).any()):
        return False  # the hand that holds it may be out of sight; a turn-up has the stock by it
    on_top = track.best.showing + share(scene.backs, track.cells) > ON_TOP
    if track.flew_in and age < JUST_COME_S and on_top and not track.gripped(moment):
        return track.held < MAX_HELD_BY_ANOTHER if touched else held < MAX_HELD_FREE
    return track.held < MAX_HELD
