"""What a group's owner does with its leagues."""

from datetime import date, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.groups import Visitor, lock_own_group
from accounts.models import Group
from common.edits import Overtaken
from common.refusals import Illegal, NotFound
from game.deals.days import today
from leaderboard.leagues.counting import recount_leagues
from leaderboard.leagues.models import League
from leaderboard.seasons.models import Period
from leaderboard.seasons.periods import start_of

YEAR = timedelta(days=366)


def get_league(group: Group, league_id: int) -> League:
    try:
        return group.leagues.get(pk=league_id)
    except League.DoesNotExist:
        raise NotFound(_("This group has no such league.")) from None


@transaction.atomic
def create_league(owner: Visitor, code: str, name: str, first_day: date, last_day: date) -> League:
    league = League(group=lock_own_group(owner, code), name=name)
    league.open_week = start_of(Period.WEEK, first_day)
    _set_days(league, first_day, last_day)
    return league


@transaction.atomic
def change_league(
    owner: Visitor,
    code: str,
    league_id: int,
    version: int,
    name: str,
    first_day: date,
    last_day: date,
) -> League:
    league = get_league(lock_own_group(owner, code), league_id)
    if version != league.version:
        raise Overtaken(_("The league was changed meanwhile. Save again to replace that change."))
    league.name, league.version = name, version + 1
    if (first_day, last_day) == (league.first_day, league.last_day):
        league.save()
        return league
    # Moving only the end leaves the final weeks before it as they are.
    unchanged_to = min(last_day, league.last_day) if first_day == league.first_day else first_day
    reopened = min(start_of(Period.WEEK, unchanged_to), league.open_week or date.max)
    kept = Q(week__lt=reopened) & Q(week__gte=start_of(Period.WEEK, first_day))
    league.standings.exclude(kept).delete()
    league.open_week = reopened
    _set_days(league, first_day, last_day)
    return league


@transaction.atomic
def delete_league(owner: Visitor, code: str, league_id: int) -> None:
    get_league(lock_own_group(owner, code), league_id).delete()


def _set_days(league: League, first_day: date, last_day: date) -> None:
    group = league.group
    if not group.first_day <= first_day <= today() + YEAR:
        too_far = _("Choose a first day from %(day)s, when the group began, to a year from now.")
        raise Illegal(too_far % {"day": date_format(group.first_day, _("j F Y"))})
    if not first_day <= last_day < first_day + YEAR:
        raise Illegal(_("Choose a last day within a year after the first."))
    others = group.leagues.exclude(pk=league.pk)
    if other := others.filter(first_day__lte=last_day, last_day__gte=first_day).first():
        raise Illegal(_("Some of those days belong to %(league)s.") % {"league": other})
    league.first_day, league.last_day = first_day, last_day
    league.save()
    recount_leagues(League.objects.filter(pk=league.pk))
    league.refresh_from_db(fields=["open_week"])
