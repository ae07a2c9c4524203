"""A board's rows as HTML. Every watcher asks for them every few seconds, and a template is slow."""

from collections.abc import Collection, Iterable
from decimal import Decimal
from functools import lru_cache
from urllib.parse import quote

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.formats import localize
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from common.figures import duration
from game.deals.models import Daily
from leaderboard.boards.addresses import url_up_to_name
from leaderboard.boards.ranking import Listing

MEDALS = 3
_SEASON = {
    "points": " first",
    "played": "",
    **dict.fromkeys(["cleared", "takebacks", "seconds"], " tie-break"),
}
# The figures that each board shows, with their cells' classes.
_COLUMNS = {
    "day": {"piles": " first", "takebacks": "", "seconds": ""},
    "week": _SEASON,
    "month": _SEASON,
    "all-time": {"goals": " first", "mean_piles": "", "played": ""},
}


def rows_html(
    listings: Iterable[Listing],
    span: str,
    daily: Daily | None,
    unfinished: Collection[int],
    own_id: int | None,
    *,
    anchor: bool = False,
) -> SafeString:
    profiles, replays, left_early = url_up_to_name("profile"), "", _("still playing")
    if daily and daily.is_closed:
        replays = url_up_to_name("result-replay", daily.date, daily.level)
        left_early = _("unfinished")
    language, rows = get_language(), []
    for listing in listings:
        is_unfinished = listing.user_id in unfinished
        earned = not is_unfinished and listing.figures.get("points") != 0
        note = left_early if is_unfinished else ""
        figures = tuple(listing.figures[name] for name in _COLUMNS[span])
        marks = f' id="player-{listing.user_id:d}"' if anchor else ""
        marks += ' class="you" aria-current="true"' if listing.user_id == own_id else ""
        cells = (
            _rank(listing.rank, earned, language),
            _player(listing.name, listing.simulated, note, profiles, replays, language),
            _figures(span, figures, language),
        )
        rows.append(f"<tr{marks}>{' '.join(cells)}</tr>")
    return SafeString("\n".join(rows))


# Each cell is kept under all that it shows, its language included, so none can go stale.


@lru_cache(maxsize=1024)
def _rank(rank: int, earned: bool, language: str) -> SafeString:
    if earned and rank <= MEDALS:
        return format_html('<td class="rank"><span class="medal medal-{0}">{0}</span></td>', rank)
    return format_html('<td class="rank">{}</td>', intcomma(rank))


@lru_cache(maxsize=1024)
def _player(
    name: str, simulated: bool, note: str, profiles: str, replays: str, language: str
) -> SafeString:
    parts = ['<a href="{profiles}{path}/"><bdi>{name}</bdi></a>']
    words = {"name": name, "path": quote(name), "profiles": profiles, "note": note}
    if simulated:
        parts.append('<span class="badge plain">{simulated}</span>')
        words["simulated"] = _("simulated")
    if note:
        parts.append('<span class="badge">{note}</span>')
    if replays:
        parts.append(
            '<a class="replay-link" href="{replays}{path}/" aria-label="{of}">{replay}</a>'
        )
        of = _("Replay of %(name)s") % {"name": name}
        words |= {"replays": replays, "of": of, "replay": _("Replay")}
    return format_html(f'<th scope="row" class="player">{" ".join(parts)}</th>', **words)


@lru_cache(maxsize=1024)
def _figures(span: str, figures: tuple[int | Decimal, ...], language: str) -> SafeString:
    cells = (
        (classes, duration(int(value)) if name == "seconds" else _written(value))
        for (name, classes), value in zip(_COLUMNS[span].items(), figures, strict=True)
    )
    return format_html_join(" ", '<td class="number{}">{}</td>', cells)


def _written(value: int | Decimal) -> object:
    return value if isinstance(value, int) else localize(value)
