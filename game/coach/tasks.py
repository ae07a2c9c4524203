"""The solver is imported inside the tasks, so that loading this module never loads numba."""

from celery import shared_task

from common.waking import wake
from game.coach import verdicts
from game.coach.models import Hint, Review


@shared_task
def answer_hint(hint_id: int) -> None:
    from game.coach import answers

    answers.answer_hint(hint_id)


@shared_task
def answer_review(review_id: int) -> None:
    from game.coach import answers

    answers.answer_review(review_id)


@shared_task
def resend_waiting() -> None:
    for pk in Hint.objects.filter(verdict="").values_list("pk", flat=True):
        wake("game.coach.tasks.answer_hint", pk)
    for pk in Review.objects.filter(findings__isnull=True).values_list("pk", flat=True):
        wake("game.coach.tasks.answer_review", pk)


@shared_task
def delete_old_verdicts() -> None:
    verdicts.delete_old_verdicts()
