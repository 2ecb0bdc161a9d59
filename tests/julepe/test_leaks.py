"""Of a film in which people hold their cards in view, no route gives one away."""

import base64
import json
import re
import zipfile
from io import BytesIO

import cv2
import pytest

from referee.cards import DECK
from referee.doubt import Topic
from tests.julepe.served import served
from tests.julepe.test_rooms import FILMS, needs_films
from vision.capture.pictures import open_picture
from vision.capture.video import Video

FILM, TURN_UP = FILMS / "own-cards-in-view.mp4", "5O"
ROUTES = ["state", "evenings/1", "evenings/1.txt", "evenings/1.csv", "evenings/1/hands/1"]
CODES = {str(card) for card in DECK}
PICTURE_INTERVAL_S, PROMPT_S = 6, 2


def named(recogniser, picture):
    """Less mere guesses, such as a played card gets when it is dim or half hidden."""
    return {str(seen.card) for seen in recogniser.scan(picture) if seen.confidence > 0.7}


def in_fields(table):
    """A list of the cards that have not appeared names the others by leaving them out."""
    found = set()
    for screen in (table.player, table.watcher):
        for route in ROUTES:
            text = screen.get(f"/api/{route}").text
            if route == "state" and (hand := (state := json.loads(text))["table"]["hand"]):
                found |= CODES - set(hand.pop("unseen")) | CODES - set(
                    hand.pop("playable") or CODES
                )
                text = json.dumps(state)
            found |= CODES & set(re.findall(r"\w+", text))
    missed = (entry for entry in table.writer.table.evening.entries if entry.asks(Topic.MISSED))
    return found - {str(getattr(one.event, "card", None)) for one in missed}  # which are guesses


def stored_pictures(table):
    for photo in table.live.photos.glob("*"):
        yield table.watcher.get(f"/api/photos/{photo.name}", buffered=True).data
    for entry in table.writer.table.evening.entries[:3]:
        replay = table.watcher.get("/api/evenings/1/replay", query_string={"entry": entry.id})
        for still in replay.json["stills"][-1:]:
            yield base64.b64decode(still["picture"].partition(",")[2])
    if (saved := table.player.get("/api/evenings/1/film.zip")).status_code == 200:
        file = zipfile.ZipFile(BytesIO(saved.data))
        yield from map(file.read, [name for name in file.namelist() if ".jpg" in name][::80])


@needs_films
@pytest.mark.slow
@pytest.mark.parametrize(
    ("runs", "light", "told", "recorded"),
    [
        ([(8, 20), (20, 44)], 1, True, "5B 2B 3B 10B"),
        ([(8, 44)], 0.4, True, "5B 2B 3B 10B"),
        ([(16, 44)], 1, False, "5B 2B 3B 10B"),
        ([(42, 52)], 1, True, "3C 1C 4C 5C"),
    ],
    ids=["restarted", "dimmed", "from 16 s", "from 42 s"],
)
def test_no_card_is_found_before_it_is_played_nor_long_after(
    runs, light, told, recorded, recogniser, tmp_path
):
    plays = json.loads(FILM.with_suffix(".json").read_text())["plays"][:20]  # of the first hand
    in_view = set()
    for start, stop in runs:
        with served(recogniser, tmp_path, "P1 P2 P3 P4") as table:
            if told and not table.writer.table.evening.entries:
                table.tap(do="say", lines=[["deal", "P4", TURN_UP]])
            revision, due, appeared = None, start, set()
            for time, frame in Video(FILM).frames(
                lambda t, s=start: t >= s and table.live.wants(t)
            ):
                if time > stop:
                    break
                table.see(time, cv2.convertScaleAbs(frame, alpha=light))
                public = {TURN_UP, *(card for _, card, rested in plays if rested < time + 0.3)}
                # A played card that is half hidden can be misread, so pictures are held to these.
                held = {card for _, card, _ in plays} - public
                if revision != (revision := table.writer.table.evening.revision):
                    assert (appeared := appeared | in_fields(table)) <= public, time
                overdue = {card for _, card, rested in plays if rested + PROMPT_S < time}
                assert overdue & set(recorded.split()) <= appeared, time
                if time > due:
                    picture, due = (
                        table.player.get("/api/camera.jpg").data,
                        due + PICTURE_INTERVAL_S,
                    )
                    assert not named(recogniser, open_picture(picture)) & held, time
                    in_view = in_view or named(recogniser, frame) & held
            found = in_fields(table)
            for picture in stored_pictures(table):
                assert not named(recogniser, open_picture(picture)) & held
    assert in_view
    assert set(recorded.split()) <= found
