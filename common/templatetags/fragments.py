"""Parts of a page that come out the same for many visitors, and so are rendered once."""

from collections.abc import Hashable
from datetime import date
from functools import lru_cache

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

register = template.Library()


@register.simple_tag
def fragment(name: str, /, **values: Hashable) -> SafeString:
    """Like `{% include name with ... only %}`, but kept for those values and the language.

    Unlike the body of `{% cache %}`, it cannot see what its key leaves out, so it cannot show one
    visitor what was made for another. Its tags must read neither the clock nor the database.
    """
    # A template that is being edited must show at once.
    render = _render if settings.DEBUG else _render_once
    return render(name, get_language(), **values)


def _render(name: str, language: str | None, /, **values: Hashable) -> SafeString:
    _require_plain(tuple(values.values()))
    return render_to_string(name, values)


_render_once = lru_cache(maxsize=2048, typed=True)(_render)


def _require_plain(value: object) -> None:
    """A model, say, is equal to its earlier self, and would go on showing as that."""
    if isinstance(value, tuple):
        for each in value:
            _require_plain(each)
    elif not isinstance(value, str | int | date | None):
        raise TypeError(f"A fragment takes only values that cannot change, not {value!r}.")
