"""Which lessons are finished. A plain cookie holds that, so the course makes no player."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from game.puzzles.course.lessons import LESSONS, Lesson

COOKIE = "course"


def finished_lessons(request: HttpRequest) -> list[Lesson]:
    slugs = request.COOKIES.get(COOKIE, "").split(".")
    return [lesson for lesson in LESSONS if lesson.slug in slugs]


def mark_finished(request: HttpRequest, response: HttpResponse, lesson: Lesson) -> None:
    slugs = {each.slug for each in (*finished_lessons(request), lesson)}
    response.set_cookie(
        COOKIE,
        ".".join(sorted(slugs)),
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
