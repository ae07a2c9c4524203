from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from common import outbox
from common.models import FormKey, LimitCount


@shared_task
def delete_expired() -> None:
    now = timezone.now()
    LimitCount.objects.filter(lifts_at__lt=now).delete()
    FormKey.objects.filter(at__lt=now - timedelta(days=1)).delete()


@shared_task
def send_outbox() -> None:
    outbox.send_waiting()
