"""The site's six places, the tabs of each, and which of them a page belongs to."""

from typing import NamedTuple

from django import template
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

register = template.Library()


class Tab(NamedTuple):
    label: Promise
    route: str
    other_routes: tuple[str, ...] = ()
    """Other pages that show the tabs, with this one marked."""


class Place(NamedTuple):
    label: Promise
    icon: str
    route: str
    folders: tuple[str, ...]
    """The first part of the address of each of its pages."""
    tabs: tuple[Tab, ...] = ()


DAILY = Place(
    _("Daily"),
    "star",
    "home",
    ("", "classic", "relaxed", "daily", "archive", "practice"),
    (
        Tab(_("Today"), "home"),
        Tab(_("Archive"), "archive", ("archive-month", "series")),
        Tab(_("Practice"), "practice"),
    ),
)
PLACES = (
    DAILY,
    Place(_("Puzzles"), "puzzle", "puzzles", ("puzzles",)),
    Place(_("Race"), "flag", "races", ("races", "challenges")),
    Place(_("Leaderboard"), "podium", "leaderboard", ("leaderboard", "players")),
    Place(
        _("Learn"),
        "help",
        "course",
        ("tutorial", "course", "how-to-play", "tips", "questions"),
        (
            Tab(_("Tutorial"), "tutorial", ("lesson",)),
            Tab(_("Course"), "course"),
            Tab(_("Rules"), "how-to-play"),
            Tab(_("Tips"), "tips"),
            Tab(_("Questions"), "questions"),
        ),
    ),
    Place(
        _("You"),
        "user",
        "bests",
        ("bests", "groups", "reminder", "preferences", "accounts"),
        (
            Tab(_("Progress"), "bests", ("reminder",)),
            Tab(_("Games"), "saved-games"),
            Tab(_("Groups"), "groups"),
            Tab(_("Preferences"), "preferences"),
            Tab(_("Account"), "account-settings"),
        ),
    ),
)
# The table has no room for tabs, so there the menu offers Daily's.
_TAB_OF = {
    route: (place, tab)
    for place in PLACES
    for tab in place.tabs
    for route in (tab.route, *tab.other_routes)
    if route != "home"
}


@register.filter
def folder(path: str) -> str:
    """The first part of an address if a place has it. Others must not fill the fragments' cache."""
    first = path.removeprefix("/").partition("/")[0]
    return first if any(first in place.folders for place in PLACES) else "elsewhere"


@register.simple_tag
def whereabouts(route: str, folder: str = "elsewhere") -> dict[str, object]:
    place, tab = _TAB_OF.get(route, (None, None))
    place = place or next((each for each in PLACES if folder in each.folders), None)
    menu_tabs = DAILY.tabs[1:] if place is DAILY and not tab else ()
    return {"places": PLACES, "place": place, "tab": tab, "menu_tabs": menu_tabs}


@register.simple_block_tag
def capture(content: str) -> str:
    """Puts a block's text in a variable, since a template can render a block only once."""
    return content.strip()


@register.filter
def navigation_style(main_class: str) -> str:
    """A table needs a phone's whole screen, unless it says that it has room for the bar."""
    classes = main_class.split()
    return "with-menu" if "at-table" in classes and "has-room" not in classes else "with-bar"
