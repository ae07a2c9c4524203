"""The words of each post, in the active language. None holds a card or a move."""

from collections.abc import Sequence
from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Group
from common.figures import duration
from game.deals.dailies import find_daily
from game.races.models import Challenge, Race
from game.races.names import listed
from game.rules import DAILY_LEVELS
from leaderboard.boards.addresses import Address
from leaderboard.boards.orders import daily_board, season_board
from leaderboard.chat.formats import Post
from leaderboard.leagues.models import League
from leaderboard.leagues.tables import Line
from leaderboard.seasons.models import Period
from leaderboard.seasons.periods import find_season

LONGEST_TABLE = 10
PODIUM = 3


def trial_post(group: Group) -> Post:
    said = _("This is a test. The group’s events and results will be posted here.")
    return Post(group.name, [said], _("Open the group"), _url(reverse("group", args=[group.code])))


def call_post(event: Race | Challenge) -> Post:
    if isinstance(event, Race):
        assert event.starts_at
        said, moment, path = _("The race starts on %(time)s."), event.starts_at, event.invitation
    else:
        said = _("The challenge is open until %(time)s.")
        moment, path = event.closes_at, event.get_absolute_url()
    return Post(event.name, [said % {"time": _on_the_clock(moment, event)}], _("Join"), _url(path))


def podium_post(event: Race | Challenge) -> Post | None:
    """From the stored places."""
    if isinstance(event, Race):
        placed = [(each.place, each.name) for each in listed(event.racers.all())]
    else:
        placed = [(each.place, each.name) for each in listed(event.challengers.all())]
    podium = sorted((place, name) for place, name in placed if place and place <= PODIUM)
    lines = _shortened([f"{place}. {name}" for place, name in podium], len(podium))
    return _results(event.name, lines, event.get_absolute_url())


def day_post(group: Group, day: date) -> Post | None:
    lines, path = [], ""
    for level in DAILY_LEVELS:
        board = (daily := find_daily(day, level)) and daily_board(daily, group)
        if board and board.total:
            table = [
                f"{each.rank}. {each.name}: {_piles(int(each.figures['piles']))}, "
                + duration(int(each.figures["seconds"]))
                for each in board[0:LONGEST_TABLE]
            ]
            lines += ["", level.label, *_shortened(table, board.total)]
            path = path or Address("day", day, level, group).url()
    return _results(f"{group.name}: {date_format(day, _('j F Y'))}", lines[1:], path)


def week_post(group: Group, day: date) -> Post | None:
    """The group's boards for the week that holds the day."""
    if (season := find_season(Period.WEEK, day, group)) is None:
        return None
    lines, path = [], ""
    for level in DAILY_LEVELS:
        if (board := season_board(season, level, group)).total:
            table = [
                _points_line(each.rank, each.name, int(each.figures["points"]))
                for each in board[0:LONGEST_TABLE]
            ]
            lines += ["", level.label, *_shortened(table, board.total)]
            path = path or Address("week", day, level, group).url()
    return _results(f"{group.name}: {_week_of(season.first_day)}", lines[1:], path)


def league_post(league: League, table: Sequence[Line], week: date | None = None) -> Post | None:
    lines = [_points_line(line.rank, line.name, line.points) for line in table[:LONGEST_TABLE]]
    if week:
        which = _week_of(league.days_of(week)[0])
        path = reverse("league", args=[league.group.code, league.pk, league.number_of(week)])
    else:
        which = _("Final standings") if league.is_over else _("Standings so far")
        path = league.get_absolute_url()
    return _results(f"{league.name}: {which}", _shortened(lines, len(table)), path)


def _results(heading: str, lines: list[str], path: str) -> Post | None:
    return Post(heading, lines, _("See all results"), _url(path)) if lines else None


def _shortened(lines: list[str], total: int) -> list[str]:
    if (more := total - LONGEST_TABLE) <= 0:
        return lines
    rest = ngettext("and %(count)d more player", "and %(count)d more players", more)
    return [*lines[:LONGEST_TABLE], rest % {"count": more}]


def _points_line(rank: int, name: str, points: int) -> str:
    figure = ngettext("%(count)s point", "%(count)s points", points) % {"count": points}
    return f"{rank}. {name}: {figure}"


def _piles(piles: int) -> str:
    return ngettext("%(count)s pile", "%(count)s piles", piles) % {"count": piles}


def _week_of(day: date) -> str:
    return _("Week of %(day)s") % {"day": date_format(day, _("j F Y"))}


def _on_the_clock(moment: datetime, event: Race | Challenge) -> str:
    """Readers' zones are unknown, so it is the event's own or else the site's, and is named."""
    zone = ZoneInfo(event.weekly.zone) if event.weekly else timezone.get_default_timezone()
    local = moment.astimezone(zone)
    return f"{date_format(local, _('j F Y'))}, {local:%H:%M %Z}"


def _url(path: str) -> str:
    return settings.PUBLIC_URL.rstrip("/") + path
