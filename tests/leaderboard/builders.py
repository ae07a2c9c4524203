"""Results with chosen figures, for tests that are about their order and not about play."""

from datetime import timedelta

from django.contrib.auth import get_user_model
from django.contrib.auth.models import Permission
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from accounts import groups
from common.visitors import GUEST_KEY
from game.deals.days import today
from game.deals.models import Daily
from game.play.models import Entry, Game, Player
from game.rules import Level
from tests.helpers import NOON, make_daily, make_player

MONDAY = NOON.date()
DAY = timedelta(days=1)
SPANS = ["daily", "week", "month", "all-time"]


def account(name):
    return get_user_model().objects.filter(username=name).first() or make_player(name).user


def daily_of(day=None, level=Level.CLASSIC):
    found = Daily.objects.filter(date=day or today(), level=level).first()
    return found or make_daily(day, level)


def score(who, piles, takebacks=0, seconds=100, *, day=None, level=Level.CLASSIC, **fields):
    player = who if isinstance(who, Player) else account(who).player
    daily = daily_of(day, level)
    game = Game.objects.create(player=player, deal=daily.deal, kind=Game.Kind.CONTEST)
    return Entry.objects.create(
        game=game,
        contest=daily,
        player=player,
        user=player.user,
        piles=piles,
        takebacks=takebacks,
        seconds=seconds,
        version=0,
        updated_at=timezone.now(),
        **fields,
    )


def visitor(who=None):
    """A browser: new, signed in under a name, or holding a guest's session."""
    client = Client()
    if isinstance(who, Player):
        session = client.session
        session[GUEST_KEY] = who.pk
        session.save()
    elif who:
        client.force_login(account(who))
    return client


def moderator(name="mod"):
    user = account(name)
    user.is_staff = True
    user.save()
    user.user_permissions.add(Permission.objects.get(codename="moderate"))
    return visitor(name)


def group_of(owner, *members, name="Friends"):
    group = groups.create_group(account(owner), name)
    for member in members:
        groups.join(account(member), group.invitation)
    return group


def board_url(span="daily", day="today", level="classic", **query):
    args = [level] if span == "all-time" else [day, level]
    return reverse(f"{span}-board", args=args, query=query)


def listed(span="daily", *, by=None, **address):
    """(rank, name, first figure) for each line of a board's page."""
    response = visitor(by).get(board_url(span, **address))
    assert response.status_code == 200
    listings = response.context["page"].listings
    return [
        (listing.rank, listing.name, next(iter(listing.figures.values()))) for listing in listings
    ]


def names(span="daily", **address):
    return [name for _, name, _ in listed(span, **address)]


def words(response):
    """What a page says, without its markup."""
    return " ".join(strip_tags(response.text).split())
