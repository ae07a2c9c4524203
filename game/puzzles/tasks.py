from celery import shared_task

from game.common.waking import take_a_turn
from game.puzzles.pool import stock_one


@shared_task
def fill_puzzles() -> None:
    take_a_turn(stock_one, "game.puzzles.tasks.fill_puzzles")


@shared_task
def prepare_mistakes() -> None:
    # Here, so that loading this module never loads numba.
    from game.puzzles.preparing import prepare_next_mistake

    take_a_turn(prepare_next_mistake, "game.puzzles.tasks.prepare_mistakes")
