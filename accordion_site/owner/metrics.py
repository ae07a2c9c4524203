"""`/metrics`: this web server's requests, and what Postgres knows of the whole site."""

import math
from collections.abc import Iterator, Mapping

from django.conf import settings
from django.db import Error
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CollectorRegistry, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from accordion_site.owner import health
from accordion_site.owner.models import Failure, Heartbeat
from accordion_site.stack import disk
from accordion_site.stack.cache import redis_answers
from accordion_site.stack.measuring import collect_requests
from common.models import OutboxMessage
from game.coach.models import Hint, Review
from game.deals.models import Deal
from game.rules import DAILY_LEVELS

# Every Prometheus reads this version of the text format.
CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        return HttpResponseNotFound()
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not constant_time_compare(token, settings.METRICS_TOKEN):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    registry = CollectorRegistry()
    collect_requests(registry)
    registry.register(SiteCollector())
    return HttpResponse(generate_latest(registry), content_type=CONTENT_TYPE)


class SiteCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        """With Postgres away it still answers, and says so."""
        try:
            stored = list(_stored_figures())
        except Error:
            stored = []
        parts = {"postgres": bool(stored), "redis": redis_answers(), "disk": disk.has_room()}
        yield _gauge("part_healthy", "1 if it answers, or has room.", "part", parts)
        yield from stored


def _stored_figures() -> Iterator[Metric]:
    waiting = {
        "hints": Hint.objects.filter(verdict="").count(),
        "reviews": Review.objects.filter(findings__isnull=True).count(),
        "deals": Deal.objects.filter(use=Deal.Use.RESERVED, state=Deal.State.WAITING).count(),
    }
    for channel in settings.OUTBOX_CHANNELS:
        waiting[channel] = OutboxMessage.objects.filter(channel=channel).count()
    yield _gauge("waiting_work", "What is waiting for a worker.", "kind", waiting)

    ages = dict.fromkeys([health.SCHEDULER, *health.QUEUES], math.inf)
    for worker, at in Heartbeat.objects.values_list("queue", "at"):
        ages[worker] = (timezone.now() - at).total_seconds()
    yield _gauge("worker_age_seconds", "Since it last answered; +Inf if never.", "worker", ages)

    days = {level.value: health.days_ahead(level) for level in DAILY_LEVELS}
    yield _gauge("scheduled_dailies", "Days ready after today, up to a gap.", "level", days)

    failures = Failure.objects.aggregate(all=Sum("count", default=0))["all"]
    yield CounterMetricFamily("accordion_task_failures", "Background tasks that failed.", failures)


def _gauge(name: str, meaning: str, label: str, values: Mapping[str, float]) -> Metric:
    family = GaugeMetricFamily(f"accordion_{name}", meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family
