"""Which language a reader gets: the one they chose, or else their browser's, or else English."""

from contextlib import AbstractContextManager

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers

from game.play.models import Player
from game.play.players import View, find_player, forget_player


def follow_browser(get_response: View) -> View:
    """Use the browser's language. This needs no database, so even an outage is told in it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith(settings.ENGLISH_PATHS):
            return get_response(request)
        translation.activate(translation.get_language_from_request(request))
        try:
            response = get_response(request)
        finally:
            # The thread's next request may be anyone's.
            translation.deactivate()
        patch_vary_headers(response, ["Accept-Language"])
        return response

    return middleware


def follow_preference(request: HttpRequest) -> None:
    """Switch to the language that the player chose. The view needs the player anyway."""
    # The API learns its caller later, and goes by the header. A race's crowd asks for its pulse
    # every second, which has no words and needs no player.
    # What other sites show is the same for everyone, and sets no cookie.
    passed_over = (*settings.ENGLISH_PATHS, "/api/v1/", "/races/live/", "/embed/", "/feed.atom")
    if not request.path.startswith(passed_over) and (
        chosen := chosen_language(find_player(request))
    ):
        translation.activate(chosen)


def follow_new_reader(request: HttpRequest) -> None:
    """After signing in or out, the notices for the next page are in that page's language."""
    forget_player(request)
    chosen = chosen_language(find_player(request))
    translation.activate(chosen or translation.get_language_from_request(request))


def writing_to(user: AbstractBaseUser) -> AbstractContextManager[None]:
    """The language that this account chose, or else that of the request."""
    chosen = chosen_language(getattr(user, "player", None))
    return translation.override(chosen or translation.get_language())


def chosen_language(player: Player | None) -> str | None:
    """A language that the site has since dropped is no choice."""
    code = player.preferences.get("language") if player else None
    return code if code and code in dict(settings.LANGUAGES) else None
