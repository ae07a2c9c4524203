from celery import shared_task

from common.waking import run_in_slices
from game.puzzles.pool import stock_one


@shared_task
def fill_puzzles() -> None:
    run_in_slices(stock_one, "game.puzzles.tasks.fill_puzzles")


@shared_task
def prepare_mistakes() -> None:
    # Here, so that loading this module never loads numba.
    from game.puzzles.preparing import prepare_next_mistake

    run_in_slices(prepare_next_mistake, "game.puzzles.tasks.prepare_mistakes")
