"""The solver is imported inside the tasks, so that loading this module never loads numba."""

from celery import shared_task

from game.play import upkeep


@shared_task
def answer_hint(hint_id: int) -> None:
    from game.play import answers

    answers.answer_hint(hint_id)


@shared_task
def answer_review(review_id: int) -> None:
    from game.play import answers

    answers.answer_review(review_id)


@shared_task
def resend_waiting() -> None:
    upkeep.resend_waiting()


@shared_task
def clean_up() -> None:
    upkeep.clean_up()
