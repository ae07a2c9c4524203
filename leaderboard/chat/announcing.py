"""When each post is due. It is queued in the transaction that marks it done, so only once."""

from collections.abc import Callable, Iterator
from datetime import date, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import Group
from game.deals.days import last_closed_day
from game.races.events import LATEST
from game.races.models import Challenge, Race
from leaderboard.chat import posts
from leaderboard.chat.formats import Post
from leaderboard.chat.models import Webhook
from leaderboard.chat.webhooks import in_owners_language, queue_post, working_webhook
from leaderboard.leagues.models import League
from leaderboard.leagues.tables import table_of
from leaderboard.seasons.models import Period
from leaderboard.seasons.periods import start_of

RESULTS_LIFETIME = timedelta(hours=12)
_DAY = timedelta(days=1)


def call_to_event(event: Race | Challenge, **kwargs: Any) -> None:
    if isinstance(event, Race):
        assert event.starts_at
        until = event.starts_at + LATEST
    else:
        until = event.closes_at
    _announce(event, posts.call_post, until - timezone.now())


def announce_race(race: Race, **kwargs: Any) -> None:
    if race.starts_at:
        _announce(race, posts.podium_post, RESULTS_LIFETIME)


def announce_challenge(challenge: Challenge, **kwargs: Any) -> None:
    if challenge.title:
        _announce(challenge, posts.podium_post, RESULTS_LIFETIME)


@transaction.atomic
def queue_next_tables() -> bool:
    """Queue one group's tables for the days that have closed. Returns False when none is due."""
    closed = last_closed_day()
    # A league's table is posted only once it is final.
    behind = League.objects.filter(open_week__lte=closed - 6 * _DAY)
    behind |= League.objects.filter(open_week__isnull=False, last_day__lte=closed)
    due = Webhook.objects.filter(posted_to__lt=closed).exclude(group__in=behind.values("group"))
    webhook = due.defer("address").select_for_update(skip_locked=True).first()
    if webhook is None:
        return False
    if not webhook.is_off:
        with in_owners_language(webhook):
            for post in _tables(webhook.group, webhook.posted_to, closed):
                queue_post(webhook, post, RESULTS_LIFETIME)
    webhook.posted_to = closed
    webhook.save(update_fields=["posted_to"])
    return True


def _tables(group: Group, posted_to: date, closed: date) -> Iterator[Post | None]:
    """After an outage, only the last day and the last week are posted."""
    if closed >= group.first_day:
        yield posts.day_post(group, closed)
    sunday = start_of(Period.WEEK, closed + _DAY) - _DAY
    if sunday > posted_to:
        league = group.leagues.filter(first_day__lte=sunday, last_day__gte=sunday).first()
        if league is None:
            yield posts.week_post(group, sunday)
        else:
            week = start_of(Period.WEEK, sunday)
            yield posts.league_post(league, table_of(league, week), week)
            if not league.is_over:
                yield posts.league_post(league, table_of(league))
    for ended in group.leagues.filter(last_day__gt=posted_to, last_day__lte=closed):
        yield posts.league_post(ended, table_of(ended))


def _announce(
    event: Race | Challenge, compose: Callable[[Race | Challenge], Post | None], lifetime: timedelta
) -> None:
    if event.group_id and (webhook := working_webhook(event.group_id)):
        with in_owners_language(webhook):
            queue_post(webhook, compose(event), lifetime)
