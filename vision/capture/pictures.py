"""Opens pictures as phones save them."""

import io
import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageOps, UnidentifiedImageError
from PIL.ExifTags import Base

from referee.refusal import Phrase, Refusal
from vision.arrays import Image

MAX_PIXELS = 110_000_000
_STRIP = 32  # rows
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "BMP", "TIFF", "GIF")


class Unreadable(Refusal):
    """A picture, video or camera that cannot be used; the message says why."""


class WrongPassword(Unreadable):
    pass


class TooLarge(Unreadable):
    pass


def open_picture(
    source: Path | bytes, max_pixels: int = MAX_PIXELS, enough: int = MAX_PIXELS
) -> Image:
    """The picture upright, in BGR. Its size is checked before it is decoded.

    To save memory, it may be reduced until its longer side has only `enough` pixels.
    """
    name = Phrase("the upload") if isinstance(source, bytes) else str(source)
    too_large = TooLarge(
        "{name} has more than {most} megapixels: save it smaller",
        code="large_picture",
        name=name,
        most=max_pixels // 10**6,
    )
    import pillow_heif  # 3 MB, which a table that opens no picture can do without

    pillow_heif.register_heif_opener()
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Pillow.open(
                io.BytesIO(source) if isinstance(source, bytes) else source, formats=_FORMATS
            ) as file,
        ):
            if file.width * file.height > max_pixels:
                raise too_large
            if (factor := max(file.size) // enough) > 1:  # a JPEG is decoded at that size
                file.draft(None, (max(1, file.width // factor), max(1, file.height // factor)))
            if factor > 1 and file.format == "WEBP" and not getattr(file, "is_animated", False):
                picture = _reduced_webp(source, factor)
            else:
                picture = _reduced(file, max(file.size) // enough)
            if picture is not file:
                picture.getexif()[Base.Orientation] = file.getexif().get(Base.Orientation, 1)
            ImageOps.exif_transpose(picture, in_place=True)
            return _bgr(picture)
    except (TooLarge, Pillow.DecompressionBombError):
        raise too_large from None
    except UnidentifiedImageError:
        raise Unreadable(
            "{name} is not a picture that can be read (JPEG, PNG, HEIC, WebP)",
            code="not_a_picture",
            name=name,
        ) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        damaged = Phrase("it is damaged ({error})", error=" ".join(str(error).split()))
        cause = getattr(error, "strerror", None) or damaged
        raise Unreadable(
            "cannot read {name}: {cause}", code="unreadable", name=name, cause=cause
        ) from None


def _reduced(picture: Pillow.Image, factor: int) -> Pillow.Image:
    """Strip by strip, so that the whole is never copied."""
    if factor < 2 or min(picture.size) < factor:
        return picture
    picture.load()
    width, height = picture.width // factor, picture.height // factor
    small = Pillow.new("RGB", (width, height))
    for top in range(0, height, _STRIP):
        box = 0, top * factor, width * factor, min(top + _STRIP, height) * factor
        strip = cv2.cvtColor(_bgr(picture.crop(box)), cv2.COLOR_BGR2RGB)
        small.paste(Pillow.fromarray(strip).reduce(factor), (0, top))
    return small


def _reduced_webp(source: Path | bytes, factor: int) -> Pillow.Image:
    """Pillow would hold four copies of it."""
    data = np.frombuffer(source if isinstance(source, bytes) else source.read_bytes(), np.uint8)
    if (whole := cv2.imdecode(data, cv2.IMREAD_UNCHANGED)) is None:
        raise ValueError("it cannot be decoded")
    size = [max(1, side // factor) for side in whole.shape[1::-1]]
    small = cv2.resize(whole, size, interpolation=cv2.INTER_AREA)
    return Pillow.fromarray(small[..., [2, 1, 0, 3][: small.shape[2]]])


def _bgr(picture: Pillow.Image) -> Image:
    if picture.mode.startswith("I"):  # 16-bit grey, which Pillow would clip rather than scale
        return cv2.cvtColor((np.asarray(picture) >> 8).astype(np.uint8), cv2.COLOR_GRAY2BGR)
    if picture.has_transparency_data:
        picture = Pillow.alpha_composite(
            Pillow.new("RGBA", picture.size, "#606060"), picture.convert("RGBA")
        )
    return cv2.cvtColor(np.asarray(picture.convert("RGB")), cv2.COLOR_RGB2BGR)


def jpeg(picture: Image, quality: int = 80) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
