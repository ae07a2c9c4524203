from celery import shared_task

from game.common.waking import take_a_turn
from game.races import settling, stock


@shared_task
def stock_deals() -> None:
    take_a_turn(stock.stock_one, stock.TASK)


@shared_task
def settle_races() -> None:
    settling.settle_races()


@shared_task
def clear_abandoned() -> None:
    settling.clear_abandoned()
