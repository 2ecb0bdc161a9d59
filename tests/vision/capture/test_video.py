from fractions import Fraction

import av
import numpy as np
import pytest

from simulator.camera import write_video
from vision.capture.pictures import Unreadable
from vision.capture.video import Video


def noise(count, shape=(120, 160, 3)):
    rng = np.random.default_rng(0)
    return ((n / 10, rng.integers(0, 256, shape, np.uint8)) for n in range(count))


def test_a_film_is_read_on_past_a_damaged_patch(tmp_path):
    write_video(path := tmp_path / "a.mp4", noise(150), (160, 120), 10)
    data = bytearray(path.read_bytes())
    data[len(data) // 3 : len(data) // 3 + 2**15] = bytes(2**15)
    path.write_bytes(data)
    video = Video(path)
    seen = [(time, video.damaged) for time, _ in video.frames()]
    assert seen[-1] == (pytest.approx(14.9), False)
    assert 4 < min(time for time, damaged in seen if damaged) < 6


def test_a_film_that_changes_shape_is_not_squashed(tmp_path):
    for name, size in (("a.h264", (160, 120)), ("b.h264", (120, 160))):
        write_video(tmp_path / name, noise(5, (*size[::-1], 3)), size, 10)
    (both := tmp_path / "both.h264").write_bytes(
        (tmp_path / "a.h264").read_bytes() + (tmp_path / "b.h264").read_bytes()
    )
    assert [f.shape[:2] for _, f in Video(both).frames()] == [(120, 160)] * 5 + [(160, 120)] * 5


def test_a_phones_film_is_turned_upright(tmp_path):
    picture = np.zeros((120, 160, 3), np.uint8)
    picture[:30, :30] = 255
    with av.open(str(tmp_path / "a.mp4"), "w") as container:
        stream = container.add_stream("h264", 10)
        stream.width, stream.height = 160, 120
        stream.set_display_rotation(-90)
        container.mux(stream.encode(av.VideoFrame.from_ndarray(picture, "bgr24")) + stream.encode())
    _, frame = next(Video(tmp_path / "a.mp4").frames())
    assert frame.shape[:2] == (160, 120)
    assert frame[10, 110].min() > 200


def written(path, stamps, codec="h264", **settings):
    """Frames of noise, at times in tenths of a second."""
    with av.open(str(path), "w") as container:
        stream = container.add_stream(codec, 10)
        stream.width, stream.height = 160, 120
        for name, value in settings.items():
            setattr(stream.codec_context, name, value)
        for stamp, (_, picture) in zip(stamps, noise(len(stamps)), strict=True):
            frame = av.VideoFrame.from_ndarray(picture, "bgr24")
            frame.pts, frame.time_base = stamp, Fraction(1, 10)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


@pytest.mark.parametrize(
    ("name", "first", "seconds"),
    [("late.mp4", 600, 3), ("late.mkv", 600, 3), ("late.ts", 600, 3), ("trimmed.mp4", -20, 1)],
)
def test_a_film_lasts_as_long_as_it_says_wherever_its_stamps_start(tmp_path, name, first, seconds):
    video = Video(written(tmp_path / name, range(first, first + 30)))
    times = [time for time, _ in video.frames()]
    assert (times[0], times[-1], video.seconds) == pytest.approx((0, seconds, seconds), abs=0.21)


def test_pixels_are_made_square(tmp_path):
    path = written(tmp_path / "a.mp4", range(3), sample_aspect_ratio=Fraction(2))
    assert next(Video(path).frames())[1].shape == (120, 320, 3)


def test_frames_that_were_left_out_for_being_still_are_no_loss(tmp_path):
    frames = list(Video(written(tmp_path / "a.mp4", [0, 1, 2, 200, 201])).frames())
    assert max(np.diff([time for time, _ in frames])) < 0.25
    assert all(np.array_equal(picture, frames[2][1]) for _, picture in frames[2:-2])


def test_a_film_without_times_needs_its_rate(tmp_path):
    path = written(tmp_path / "a.mjpeg", range(6), "mjpeg", pix_fmt="yuvj420p")
    with pytest.raises(Unreadable, match="give that with --rate"):
        Video(path)
    assert [time for time, _ in Video(path, 5).frames()] == pytest.approx(np.arange(6) / 5)
