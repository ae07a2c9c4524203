from celery import shared_task

from accordion_site.owner import alerts, health
from accordion_site.owner.audience import counting


@shared_task
def batch_heartbeat() -> None:
    health.record_heartbeat("batch")


@shared_task
def hints_heartbeat() -> None:
    health.record_heartbeat("hints")


@shared_task
def take_census() -> None:
    counting.take_census()


@shared_task
def warn_of_shortage() -> None:
    alerts.warn_of_shortage()
