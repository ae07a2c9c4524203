from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.play.players import find_player
from game.puzzles.course import progress
from game.puzzles.course.drills import DrillExercise
from game.puzzles.course.lessons import LESSONS


@never_cache
@require_safe
def course(request: HttpRequest) -> HttpResponse:
    finished = progress.finished_drills(request)
    left = [(lesson, progress.drills_left(lesson, finished)) for lesson in LESSONS]
    upcoming, number = next(((lesson, rest[0]) for lesson, rest in left if rest), (None, None))
    context = {
        "lessons": left,
        "finished": [lesson for lesson, rest in left if not rest],
        "has_begun": bool(finished),
        "upcoming": upcoming,
        "number": number,
    }
    response = render(request, "course/course.html", context)
    if progress.COOKIE in request.COOKIES and find_player(request):
        progress.import_cookie(request)
        response.delete_cookie(progress.COOKIE)
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def drill(request: HttpRequest, slug: str, number: int = 1) -> HttpResponse:
    lesson = next((lesson for lesson in LESSONS if lesson.slug == slug), None)
    if lesson is None or not 1 <= number <= len(lesson.drills):
        raise Http404
    left = progress.drills_left(lesson, progress.finished_drills(request))
    return DrillExercise(lesson, number, left, wants_hint="hint" in request.GET).respond(request)
