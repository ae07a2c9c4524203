from datetime import date

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_http_methods, require_safe

from common.limits import spend
from common.refusals import NotFound
from game.deals.days import today
from game.featured.puzzles import find_featured, start_featured
from game.play.players import ensure_player


@require_http_methods(["GET", "HEAD", "POST"])
def play(request: HttpRequest, day: date) -> HttpResponse:
    """The address has the day, so that a page left open overnight starts the row that it shows."""
    if not (featured := find_featured(day)):
        raise NotFound(_("There is no puzzle for that day."))
    if request.method != "POST":
        return redirect("puzzles")
    spend(request, "new_game")
    return redirect("game", start_featured(ensure_player(request), featured).id)


@require_safe
@xframe_options_exempt
@csp_replace({"frame-ancestors": None})
@cache_control(max_age=60)
def embed(request: HttpRequest) -> HttpResponse:
    """The one page that other sites may frame. Its template is told nothing of the visitor."""
    context = {"featured": find_featured(today())}
    return HttpResponse(render_to_string("featured/embed.html", context))
