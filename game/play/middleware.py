from django.http import HttpRequest, HttpResponse

from game.play.languages import follow_preference
from game.play.players import View, remember_visit


def note_sign_out(request: HttpRequest, **kwargs: object) -> None:
    vars(request)["has_signed_out"] = True


def recognise_player(get_response: View) -> View:
    """Answer in the language that the player chose, and keep their session alive."""

    def middleware(request: HttpRequest) -> HttpResponse:
        follow_preference(request)
        response = get_response(request)
        if response.status_code < 500:
            remember_visit(request)
        if vars(request).get("has_signed_out"):
            # The stored pages and waiting moves are not for whoever uses this browser next.
            response["Clear-Site-Data"] = '"storage"'
        return response

    return middleware
