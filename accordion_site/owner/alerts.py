"""The mail that tells admins when too few dailies are ready."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.mail import get_connection, send_mail
from django.db import transaction
from django.template.loader import render_to_string
from django.utils import timezone

from accordion_site.owner.health import ENOUGH_DAYS, supplies
from accordion_site.owner.identity.memory import refresh_identity
from accordion_site.owner.models import Shortage

# A first start, or one after downtime, is short of days until the scheduler has caught up.
GRACE = timedelta(minutes=5)
MAIL_EVERY = timedelta(days=1)
RETRY_AFTER = timedelta(minutes=15)


def recipients() -> list[str]:
    """Those in the ADMINS setting, and every superuser who has an address."""
    if not settings.MAIL_ENABLED:
        return []
    superusers = get_user_model().objects.filter(is_superuser=True, is_active=True)
    addresses = {*superusers.values_list("email", flat=True), *(a for _, a in settings.ADMINS)}
    return sorted(addresses - {""})


def warn_of_shortage() -> None:
    short = [supply for supply in supplies() if supply.is_short]
    if not short:
        Shortage.objects.exclude(since=None).update(since=None)
    elif (addresses := recipients()) and _claim_turn_to_mail():
        send_mail(
            f"[{refresh_identity().site_name}] Fewer than {ENOUGH_DAYS} days of dailies are ready",
            render_to_string("owner/shortage.txt", {"short": short, "url": settings.PUBLIC_URL}),
            settings.SERVER_EMAIL,
            addresses,
            # Not through the mail queue: the worker that empties it is the likely cause.
            connection=get_connection(settings.SMTP_BACKEND),
        )
        Shortage.objects.update(quiet_until=timezone.now() + MAIL_EVERY)


@transaction.atomic
def _claim_turn_to_mail() -> bool:
    """Committed before sending, so that a mail server that is down is not tried every minute."""
    now = timezone.now()
    shortage, _ = Shortage.objects.select_for_update().get_or_create(pk=1)
    shortage.since = shortage.since or now
    is_due = now >= max(shortage.since + GRACE, shortage.quiet_until)
    if is_due:
        shortage.quiet_until = now + RETRY_AFTER
    shortage.save()
    return is_due
