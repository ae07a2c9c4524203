from celery import shared_task

from accordion_site.owner import alerts
from accordion_site.owner.audience import counting


@shared_task
def take_census() -> None:
    counting.take_census()


@shared_task
def warn_of_shortage() -> None:
    alerts.warn_of_shortage()
