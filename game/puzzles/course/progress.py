"""Which of the course's drills a player has finished."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest

from game.play.models import Player
from game.play.players import ensure_player, find_player
from game.puzzles.course.lessons import LESSONS, Lesson
from game.puzzles.course.models import FinishedDrill

COOKIE = "course"
"""Version 0.2.0 listed the finished lessons in it. It is read, and never written."""

Finished = set[tuple[str, int]]
"""Each lesson's slug and drill's number."""


def finished_drills(request: HttpRequest) -> Finished:
    return _stored(find_player(request)) | _in_cookie(request)


def drills_left(lesson: Lesson, finished: Finished) -> list[int]:
    return [n for n in range(1, len(lesson.drills) + 1) if (lesson.slug, n) not in finished]


def mark_finished(request: HttpRequest, lesson: Lesson, number: int) -> None:
    _store(ensure_player(request), {(lesson.slug, number), *_in_cookie(request)})


def import_cookie(request: HttpRequest, **kwargs: Any) -> None:
    if finished := _in_cookie(request):
        _store(ensure_player(request), finished)


def carry_over_rows(guest: Player, account: Player, **kwargs: Any) -> None:
    _store(account, _stored(guest))


def export_course(player: Player | None) -> list[dict[str, Any]]:
    return [{"lesson": slug, "row": number} for slug, number in sorted(_stored(player))]


def _stored(player: Player | None) -> Finished:
    if player is None:
        return set()
    return set(FinishedDrill.objects.filter(player=player).values_list("lesson", "number"))


def _store(player: Player, finished: Iterable[tuple[str, int]]) -> None:
    drills = [FinishedDrill(player=player, lesson=slug, number=n) for slug, n in sorted(finished)]
    FinishedDrill.objects.bulk_create(drills, ignore_conflicts=True)


def _in_cookie(request: HttpRequest) -> Finished:
    slugs = request.COOKIES.get(COOKIE, "").split(".")
    named = (lesson for lesson in LESSONS if lesson.slug in slugs)
    return {(lesson.slug, number) for lesson in named for number in drills_left(lesson, set())}
