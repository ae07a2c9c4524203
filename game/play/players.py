"""From a request to its player. Only a request that stores something may create one."""

from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from common.lookups import Lookup
from common.visitors import GUEST_KEY
from game.deals.days import today
from game.play.models import Player

View = Callable[[HttpRequest], HttpResponse]
_player = Lookup(Player, ["pk"])


def find_player(request: HttpRequest) -> Player | None:
    # Kept on the request, because the view, the page around it and the limits all ask.
    if "player" not in vars(request):
        vars(request)["player"] = _look_up(request)
    player: Player | None = vars(request)["player"]
    return player


def ensure_player(request: HttpRequest) -> Player:
    player = find_player(request)
    if player is None:
        if request.user.is_authenticated:
            player, _ = Player.objects.get_or_create(user=request.user)
        else:
            player = Player.objects.create()
            request.session[GUEST_KEY] = player.pk
        vars(request)["player"] = player
    return player


def forget_player(request: HttpRequest) -> None:
    """Call it when the request's user has changed."""
    vars(request).pop("player", None)


def _look_up(request: HttpRequest) -> Player | None:
    if request.user.is_authenticated:
        return getattr(request.user, "player", None)
    guest = _player(request.session[GUEST_KEY]) if GUEST_KEY in request.session else None
    return guest if guest and guest.user_id is None else None


def remember_visit(request: HttpRequest) -> None:
    """Make a session, and its guest, last a year from the latest visit, at one write a day."""
    session, day = request.session, today()
    if session.accessed and not session.is_empty() and session.get("visited") != day.isoformat():
        session["visited"] = day.isoformat()
        if (player := find_player(request)) and player.last_seen != day:
            Player.objects.filter(pk=player.pk).update(last_seen=day)


def delete_idle_guests() -> None:
    # By then the guest's session has expired, so nobody can reach these games any more.
    idle_since = today() - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    idle = Player.objects.filter(user=None, last_seen__lt=idle_since)
    while batch := list(idle.values_list("pk", flat=True)[:500]):
        idle.filter(pk__in=batch).delete()
