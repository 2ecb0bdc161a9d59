"""Dragging the seats and the play area on the camera's picture, in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.vision.films import still
from tests.webui.pages import at_rest, box_of, press
from vision.capture.pictures import jpeg


@pytest.fixture
def page(server, page):
    server.ask("/api/frames", jpeg(still()))
    page.get_by_role("link", name="Camera").click()
    expect(page.locator(".preview img")).to_have_js_property("naturalWidth", 960)
    return page


def test_the_play_area_is_dragged_on_the_picture_and_can_be_left_to_learning(server, page):
    picture = page.locator(".preview img")
    box, corner = box_of(picture), page.get_by_role("button", name="Corner 1 of")
    corner.drag_to(picture, target_position={"x": box["width"] / 4, "y": box["height"] / 4})
    expect(page.locator(".area.placed")).to_be_visible()
    area = server.ask("/api/state")[1]["camera"]["area"]
    assert area["corners"] == [pytest.approx([0.25, 0.25], abs=0.02), [1, 0], [1, 1], [0, 1]]
    press(page, "Learn the play area")
    expect(page.locator(".area.placed")).to_have_count(0)


def test_a_name_stays_under_the_finger_when_the_camera_has_news(server, page):
    picture = page.locator(".preview img")
    page.get_by_role("button", name="B", exact=True).hover()
    page.mouse.down()
    server.ask("/api/camera", {"paused": True})
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    box = box_of(picture)
    page.mouse.move(box["x"] + box["width"] / 4, box["y"] + box["height"] / 2)
    page.mouse.up()
    expect(page.get_by_role("button", name="B", exact=True)).to_have_class("marker primary")
    seats = server.ask("/api/state")[1]["camera"]["seats"]
    assert seats == {"B": pytest.approx([0.25, 0.5], abs=0.02)}


def test_a_tap_that_moves_nothing_places_nothing(server, page):
    press(page, "B", "Corner 1 of the play area")
    at_rest(page)
    camera = server.ask("/api/state")[1]["camera"]
    assert (camera["seats"], camera["area"]["placed"]) == ({}, False)
