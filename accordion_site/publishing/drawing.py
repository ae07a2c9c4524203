"""Draws a daily's number and title beside cards that lie face down."""

import io
import textwrap
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT, MARGIN, TEXT_WIDTH = 1200, 630, 80, 720
IVORY, BRASS, RUBY, DARK_RUBY = "#f8f2e6", "#f5c04e", "#c2303a", "#841a28"
_FONT = (
    Path(__file__).parents[1] / "static/vendor/bree-serif-5.3.0/bree-serif-latin-400-normal.woff2"
)
_TITLE_HEIGHT = 190
_NO_CHARACTER = "\uffff"


class Poster(NamedTuple):
    site: str
    number: int
    title: str
    caption: str
    felt: str


@lru_cache(maxsize=64)
def draw(poster: Poster) -> bytes:
    """A PNG. Each process draws it once, however many chat apps ask."""
    image = Image.new("RGB", (WIDTH, HEIGHT), poster.felt)
    pen = ImageDraw.Draw(image)
    _draw_pleats(pen, (0, HEIGHT - 24, WIDTH, HEIGHT), 20)
    for place in range(3):
        _draw_card(pen, 850 + 50 * place, 150 + 45 * place)

    title = _drawable(poster.title)
    _write(pen, _drawable(poster.site), 55, 52, 70, IVORY, WIDTH - 2 * MARGIN)
    _write(pen, f"#{poster.number}", *((130, 150, 190) if title else (160, 230, 290)), BRASS)
    _write(pen, title, 320, 76, _TITLE_HEIGHT, IVORY)
    _write(pen, poster.caption, 525, 40, 50, IVORY)
    image.save(file := io.BytesIO(), "PNG", compress_level=3)
    return file.getvalue()


def _draw_pleats(pen: ImageDraw.ImageDraw, box: tuple[int, int, int, int], width: int) -> None:
    left, top, right, bottom = box
    for number, start in enumerate(range(left, right, width)):
        pen.rectangle((start, top, start + width - 1, bottom), DARK_RUBY if number % 2 else RUBY)


def _draw_card(pen: ImageDraw.ImageDraw, left: int, top: int) -> None:
    pen.rounded_rectangle((left, top, left + 180, top + 256), 16, IVORY)
    _draw_pleats(pen, (left + 13, top + 13, left + 167, top + 243), 14)


def _write(
    pen: ImageDraw.ImageDraw,
    text: str,
    top: int,
    largest: int,
    height: int,
    colour: str,
    width: int = TEXT_WIDTH,
) -> None:
    """Write the text at the largest size at which its lines fit the box."""
    for size in range(largest, 15, -6):
        font = ImageFont.truetype(_FONT, size)
        letters_a_line = int(len(text) * width / max(font.getlength(text), 1))
        lines = textwrap.wrap(text, max(letters_a_line, 1))
        if len(lines) * size * 1.2 <= height and all(font.getlength(e) <= width for e in lines):
            break
    for number, line in enumerate(lines):
        pen.text((MARGIN, top + number * size * 1.2), line, colour, font)


def _drawable(text: str) -> str:
    """The text without signs that the font lacks, such as emoji. Nothing if it lacks a letter."""
    font = ImageFont.truetype(_FONT, 16, layout_engine=ImageFont.Layout.BASIC)
    box = bytes(font.getmask(_NO_CHARACTER))
    lacking = {each for each in set(text) - {" "} if bytes(font.getmask(each)) == box}
    if any(unicodedata.category(each)[0] in "LN" for each in lacking):
        return ""
    return " ".join("".join(each for each in text if each not in lacking).split())
