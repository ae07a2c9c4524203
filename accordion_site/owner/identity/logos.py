"""An uploaded logo is decoded and drawn again, so only its pixels ever reach a browser."""

import io
from typing import IO

from django.core.exceptions import ValidationError
from PIL import ExifTags, Image, ImageOps, ImageStat

FORMATS = ["PNG", "JPEG", "WEBP", "GIF"]
MAX_BYTES = 5 * 2**20
MAX_PIXELS = 25_000_000
# The mark is part of the first load. It is shown at half this size.
MARK_SIZE = 64
MARK_BYTES = 2000
WORKING_SIZE = 2048
DARK_BELOW = 100
PAPER = "#f8f2e6"
TOO_MANY_PIXELS = f"This picture has over {MAX_PIXELS // 10**6} million pixels. Scale it down."


def redraw(upload: IO[bytes]) -> dict[str, bytes]:
    """The values of the identity's three pictures."""
    picture = _read(upload)
    return {
        "mark": _mark(picture),
        "icon_192": _icon(picture, 192),
        "icon_512": _icon(picture, 512),
    }


def _read(upload: IO[bytes]) -> Image.Image:
    try:
        with Image.open(upload, formats=FORMATS) as opened:
            if opened.width * opened.height > MAX_PIXELS:
                raise ValidationError(TOO_MANY_PIXELS)
            picture = _upright(_scaled_down(opened), opened)
    except Image.DecompressionBombError:
        raise ValidationError(TOO_MANY_PIXELS) from None
    except (OSError, SyntaxError, ValueError):
        raise ValidationError(
            "This is not a whole PNG, JPEG, WebP or GIF picture. Export an SVG as PNG first."
        ) from None
    if not (visible := picture.getbbox()):
        raise ValidationError("This picture is wholly transparent.")
    return picture.crop(visible)


def _scaled_down(picture: Image.Image) -> Image.Image:
    """Before anything else, because each step on a whole photo would copy 100 MB."""
    picture.draft(None, (WORKING_SIZE, WORKING_SIZE))
    # Any other way of resizing makes such a copy too. The sizes that are kept are far smaller.
    picture.thumbnail((WORKING_SIZE, WORKING_SIZE), Image.Resampling.NEAREST, reducing_gap=None)
    if picture.mode == "I;16":
        # Left alone, Pillow would clip 16 bits of grey to white.
        picture = picture.point(lambda grey: grey / 257)
    return picture.convert("RGBA")


def _upright(picture: Image.Image, source: Image.Image) -> Image.Image:
    """Only the orientation is passed on: Pillow rewrites all EXIF tags, and fails on a bad one."""
    exif = Image.Exif()
    orientation = source.getexif().get(ExifTags.Base.Orientation)
    exif[ExifTags.Base.Orientation] = orientation if orientation in range(1, 9) else 1
    picture.info = {"exif": exif.tobytes()}
    return ImageOps.exif_transpose(picture)


def is_dark(mark: bytes) -> bool:
    """Whether a logo would be hard to see on the dark theme's ground."""
    picture = Image.open(io.BytesIO(mark)).convert("LA")
    return ImageStat.Stat(picture.getchannel("L"), picture.getchannel("A")).mean[0] < DARK_BELOW


def _centred(picture: Image.Image, size: int, share: float, ground: str) -> Image.Image:
    scale = size * share / max(picture.size)
    width, height = (max(round(side * scale), 1) for side in picture.size)
    square = Image.new("RGBA", (size, size), ground)
    square.alpha_composite(
        picture.resize((width, height)), ((size - width) // 2, (size - height) // 2)
    )
    return square


def _mark(picture: Image.Image) -> bytes:
    square = _centred(picture, MARK_SIZE, 1, "#0000")
    for quality in (95, 80, 60, 40, 20, 0):
        square.save(file := io.BytesIO(), "WEBP", quality=quality, alpha_quality=quality)
        if file.tell() <= MARK_BYTES:
            break
    return file.getvalue()


def _icon(picture: Image.Image, size: int) -> bytes:
    """With a margin, because a phone cuts an installed site's icon to a shape of its own."""
    _centred(picture, size, 0.6, PAPER).convert("RGB").save(file := io.BytesIO(), "PNG")
    return file.getvalue()
