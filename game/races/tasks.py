from celery import shared_task

from common.waking import run_in_slices
from game.races import events, reminders, settling, stock, weeklies


@shared_task
def stock_deals() -> None:
    run_in_slices(stock.stock_one, stock.TASK)


@shared_task
def settle_races() -> None:
    settling.settle_races()


@shared_task
def run_events() -> None:
    weeklies.repeat_weeklies()
    events.run_events()
    reminders.send_reminders()


@shared_task
def clear_abandoned() -> None:
    settling.clear_abandoned()
