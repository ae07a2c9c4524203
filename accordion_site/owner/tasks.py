from celery import shared_task

from accordion_site.owner import alerts, health


@shared_task
def batch_heartbeat() -> None:
    health.record_heartbeat("batch")


@shared_task
def hints_heartbeat() -> None:
    health.record_heartbeat("hints")


@shared_task
def warn_of_shortage() -> None:
    alerts.warn_of_shortage()
