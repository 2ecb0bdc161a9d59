import cv2
import pytest

from vision.cards.mirror import Mirror
from vision.cards.recogniser import in_a_mirror

CODES = "10O 11C 12E 1B 3E 7C 11B 5B 10E 12C 6E 2B 7B 3B 12O 11E"


@pytest.mark.slow
@pytest.mark.parametrize("flipped", [False, True])
def test_a_mirror_image_is_noticed_and_read_the_right_way_round(flipped, recogniser, photograph):
    picture = photograph(CODES, length=70)
    cards = recogniser.scan(picture)
    frame = cv2.flip(picture, 1) if flipped else picture
    quads = [in_a_mirror(seen.corners, picture) if flipped else seen.corners for seen in cards]
    mirror = Mirror(recogniser)
    changes = [mirror.weigh(frame, quad) for quad in quads * 2]
    assert (mirror.mirrored, sum(changes)) == (flipped, flipped)
    assert {str(seen.card) for seen in mirror.read(frame, quads)} == set(CODES.split())
