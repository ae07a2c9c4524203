from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.puzzles.course.drills import DrillExercise
from game.puzzles.course.lessons import LESSONS
from game.puzzles.course.progress import finished_lessons


@never_cache
@require_safe
def course(request: HttpRequest) -> HttpResponse:
    finished = finished_lessons(request)
    upcoming = next((lesson for lesson in LESSONS if lesson not in finished), None)
    context = {"lessons": LESSONS, "finished": finished, "upcoming": upcoming}
    return render(request, "course/course.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def drill(request: HttpRequest, slug: str, number: int = 1) -> HttpResponse:
    lesson = next((lesson for lesson in LESSONS if lesson.slug == slug), None)
    if lesson is None or not 1 <= number <= len(lesson.drills):
        raise Http404
    return DrillExercise(lesson, number, wants_hint="hint" in request.GET).respond(request)
