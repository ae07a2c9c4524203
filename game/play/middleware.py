from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from game.deals.days import today
from game.play.errors import Refusal
from game.play.models import Player
from game.play.players import find_player

View = Callable[[HttpRequest], HttpResponse]


def remember_visit(get_response: View) -> View:
    """Make a session, and its guest, last a year from the latest visit, at one write a day."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session, day = request.session, today()
        if response.status_code >= 500 or not session.accessed or session.is_empty():
            return response
        if session.get("visited") != day.isoformat():
            session["visited"] = day.isoformat()
            if (player := find_player(request)) and player.last_seen != day:
                Player.objects.filter(pk=player.pk).update(last_seen=day)
        return response

    return middleware


class RefusalMiddleware(MiddlewareMixin):
    """Shows a refusal that a page has no better place for."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal):
            return None
        return render(request, "refused.html", {"message": str(error)}, status=error.status)
