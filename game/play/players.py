"""From a request to its player. Only a request that stores something may create one."""

from django.http import HttpRequest

from game.lookups import Lookup
from game.play.models import Player

GUEST_KEY = "guest"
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
