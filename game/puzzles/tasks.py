"""Each task imports its own module, so that loading this one never loads numba."""

from celery import shared_task

from common.waking import run_in_slices
from game.puzzles import stock


@shared_task
def fill_puzzles() -> None:
    from game.puzzles.stocking import stock_some

    run_in_slices(stock_some, stock.TASK)


@shared_task
def prepare_mistakes() -> None:
    from game.puzzles.preparing import prepare_next_mistake

    run_in_slices(prepare_next_mistake, "game.puzzles.tasks.prepare_mistakes")
