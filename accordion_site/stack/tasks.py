from celery import shared_task
from django.core.management import call_command
from django.utils import timezone

from accordion_site.stack.models import CacheEntry


@shared_task
def clean_up() -> None:
    """Delete expired sessions and cache entries, which Django only ever stops reading."""
    call_command("clearsessions")
    CacheEntry.objects.filter(expires__lt=timezone.now()).delete()
