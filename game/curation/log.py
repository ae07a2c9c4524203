"""Who changed what and when, in the admin's own log. No line of it holds cards."""

from collections.abc import Iterable
from datetime import date

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, QuerySet
from django.utils import dateformat

from game.curation.models import Batch
from game.deals.models import Deal, PendingTitle
from game.featured.models import FeaturedPuzzle

Subject = Deal | Batch | PendingTitle | FeaturedPuzzle


def say(day: date) -> str:
    """A date as every message writes it."""
    return dateformat.format(day, "D j M Y")


def record(user_id: int, subject: Subject, message: str) -> None:
    record_each(user_id, [(subject, message)])


def record_each(user_id: int, changes: Iterable[tuple[Subject, str]]) -> None:
    LogEntry.objects.bulk_create(
        LogEntry(
            user_id=user_id,
            content_type=ContentType.objects.get_for_model(subject),
            object_id=str(subject.pk or ""),
            object_repr=str(subject),
            action_flag=CHANGE,
            change_message=message,
        )
        for subject, message in changes
    )


def changes(*models: type[Model]) -> QuerySet[LogEntry]:
    """The newest first: about these models or, given none, about anything."""
    log = LogEntry.objects.select_related("user", "content_type").order_by("-action_time", "-pk")
    kinds = ContentType.objects.get_for_models(*models).values()
    return log.filter(content_type__in=kinds) if models else log


def history(deal: Deal) -> QuerySet[LogEntry]:
    return changes(Deal).filter(object_id=str(deal.pk))
