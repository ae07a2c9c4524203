"""The site's colours, in shades of the owner's accent that keep text readable."""

import colorsys
from functools import lru_cache
from typing import NamedTuple

from PIL.ImageColor import getrgb

# WCAG asks 4.5 for text. The table has faint text and marks on it too.
TEXT, TABLE = 4.8, 7.0
# From site.css: the darkest light ground, the lightest dark ground, and text on the table.
LIGHT_GROUND, DARK_GROUND, ON_FELT = "#efe6d4", "#223236", "#f8f2e6"
LIGHT_MUTED, DARK_MUTED = "#58605e", "#a7b5b3"


class Palette(NamedTuple):
    accent: str
    accent_soft: str
    on_accent: str
    felt: str


@lru_cache(maxsize=4)
def light_palette(colour: str) -> Palette:
    soft = _readable(_shade(colour, 0.9, 0.45), LIGHT_MUTED, TEXT, step=0.01)
    accent = _readable(_readable(colour, LIGHT_GROUND, TEXT), soft, TEXT)
    return Palette(accent, soft, "#ffffff", _readable(_shade(colour, 0.26, 0.6), ON_FELT, TABLE))


@lru_cache(maxsize=4)
def dark_palette(colour: str) -> Palette:
    soft = _readable(_shade(colour, 0.17, 0.45), DARK_MUTED, TEXT)
    bright = _readable(_shade(colour, 0.66, 0.75), DARK_GROUND, TEXT, step=0.01)
    accent = _readable(bright, soft, TEXT, step=0.01)
    felt = _readable(_shade(colour, 0.19, 0.55), ON_FELT, TABLE)
    return Palette(accent, soft, _readable(_shade(colour, 0.09, 0.5), accent, TEXT), felt)


def pleat_colour(colour: str) -> str:
    """The lightest pleat, in both themes. The styles mix the others from it and the felt."""
    return _shade(colour, 0.56, 0.45)


def contrast(one: str, other: str) -> float:
    """As WCAG 2 defines it, from 1 to 21."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in _parts(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _readable(colour: str, against: str, least: float, step: float = -0.01) -> str:
    """The colour, made darker (or with a positive step, lighter) until it has that contrast."""
    lightness, shade = colorsys.rgb_to_hls(*_parts(colour))[1], colour
    while 0 <= lightness <= 1 and contrast(shade, against) < least:
        lightness += step
        shade = _shade(colour, min(max(lightness, 0), 1))
    return shade


def _shade(colour: str, lightness: float, most_saturation: float = 1) -> str:
    hue, _, saturation = colorsys.rgb_to_hls(*_parts(colour))
    parts = colorsys.hls_to_rgb(hue, lightness, min(saturation, most_saturation))
    return "#" + "".join(f"{round(255 * part):02x}" for part in parts)


def _parts(colour: str) -> list[float]:
    return [part / 255 for part in getrgb(colour)]
