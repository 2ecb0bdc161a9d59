import av
import numpy as np
import pytest

from simulator.camera import write_video
from vision.video import Video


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
