"""The tutorial, played with the table's own script. Its only state is the moves in the address."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_POST

from common.middleware import is_htmx
from common.refusals import Refusal
from game.guide.lessons import LESSONS
from game.play.table.state import Table
from game.play.table.unsaved import play_unsaved, render_unsaved
from game.rules import GameState, Level, format_line, parse_line

WELCOMED_COOKIE = "welcomed"


@require_http_methods(["GET", "HEAD", "POST"])
def tutorial(request: HttpRequest, number: int = 1) -> HttpResponse:
    if not 1 <= number <= len(LESSONS):
        raise Http404
    try:
        line = parse_line(request.GET.get("line", ""))
        game = GameState.at(Level.PUZZLE, LESSONS[number - 1].start, line)
    except Refusal:
        return redirect("lesson", number)
    if request.method != "POST" or "pick" in request.POST:
        return _welcomed(_show(request, number, game))
    try:
        game = play_unsaved(request, game)
    except Refusal as refusal:
        return _show(request, number, game, refusal)
    if is_htmx(request):
        return _show(request, number, game)
    return redirect(_address(request, number, format_line(game.moves)))


@require_POST
def skip(request: HttpRequest) -> HttpResponse:
    """A script stays on its page, so only a plain form says where to go next."""
    back = _local(request.POST.get("next", ""))
    return _welcomed(redirect(back) if back else HttpResponse())


def _show(
    request: HttpRequest, number: int, game: GameState, refusal: Refusal | None = None
) -> HttpResponse:
    lesson, moves, is_last = LESSONS[number - 1], game.row.legal_moves(), number == len(LESSONS)
    context = {
        "lesson": lesson,
        "lessons": LESSONS,
        "number": number,
        "advice": lesson.advice(game.row),
        "is_over": lesson.is_over(game.row),
        "next_lesson": None if is_last else _address(request, number + 1),
        "back": _local(request.GET.get("next", "")),
    }
    table = Table(
        position=game,
        url=_address(request, number, format_line(game.moves)),
        hinted=moves[0] if moves and not is_last else None,
        said=lesson.advice(game.row),
    )
    parts = {name: f"guide/_lesson_{name}.html" for name in ("advice", "note", "onward")}
    return render_unsaved(request, table, "guide/tutorial.html", parts, context, refusal)


def _address(request: HttpRequest, number: int, line: str = "") -> str:
    query = {"line": line, "next": _local(request.GET.get("next", ""))}
    return reverse("lesson", args=[number], query={k: v for k, v in query.items() if v})


def _local(url: str) -> str:
    is_local = url.startswith("/") and url_has_allowed_host_and_scheme(url, allowed_hosts=None)
    return url if is_local and url.isprintable() else ""


def _welcomed(response: HttpResponse) -> HttpResponse:
    """A plain cookie, so that taking or declining the offer makes no session and no player."""
    response.set_cookie(
        WELCOMED_COOKIE,
        "yes",
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response
