from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from game.play.players import find_player
from game.play.preferences import preferences_of


def preferences(request: HttpRequest) -> dict[str, object]:
    """Lazy, so that a template that shows no preference costs no query."""
    return {"preferences": SimpleLazyObject(lambda: preferences_of(find_player(request)))}
