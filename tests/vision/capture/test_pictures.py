import io
import struct
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import Image

from vision.capture.pictures import Unreadable, open_picture

pillow_heif.register_heif_opener()
UPRIGHT = Image.fromarray(
    np.repeat(np.repeat([[[200, 30, 30], [30, 30, 200]]], 64, 0), 64, 1).astype(np.uint8)
)


@pytest.mark.parametrize("name", ["a.jpg", "baraja ñ 牌.png", "a.webp", "a.heic"])
@pytest.mark.parametrize("enough", [128, 32])
def test_formats_with_the_phone_held_sideways(name, enough, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    UPRIGHT.transpose(Image.Transpose.ROTATE_90).save(tmp_path / name, exif=exif.tobytes())
    picture = open_picture(tmp_path / name, enough=enough)
    assert picture.shape == (enough // 2, enough, 3)
    assert np.abs(picture[8, 5].astype(int) - (30, 30, 200)).max() < 12


@pytest.mark.parametrize(
    ("picture", "grey"),
    [
        (Image.new("L", (8, 8), 140), 140),
        (Image.new("I;16", (8, 8), 140 << 8), 140),
        (Image.new("RGBA", (8, 8), (255, 0, 0, 0)), 0x60),
        (Image.new("LA", (8, 8), (140, 255)), 140),
    ],
)
def test_grey_and_transparent_pictures(picture, grey):
    saved = io.BytesIO()
    picture.save(saved, "PNG")
    assert open_picture(saved.getvalue())[4, 4].tolist() == [grey] * 3


@pytest.mark.parametrize("side", [11_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header_alone(side):
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    png = (
        b"\x89PNG\r\n\x1a\n\0\0\0\r"
        + header
        + struct.pack(">I", zlib.crc32(header))
        + b"\0\0\0\0IDAT"
    )
    with pytest.raises(Unreadable, match="more than 110 megapixels"):
        open_picture(png)


def test_a_truncated_picture_is_called_damaged():
    saved = io.BytesIO()
    UPRIGHT.save(saved, "JPEG")
    with pytest.raises(Unreadable, match="damaged"):
        open_picture(saved.getvalue()[:-60])
