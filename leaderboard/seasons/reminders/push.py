"""One push message a day, at the player's hour, if they have not yet played."""

from datetime import date, datetime, time, timedelta
from functools import partial
from zoneinfo import ZoneInfo

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.deals.days import today
from game.play.models import Player
from game.push.messages import Notification, push_to_browser
from game.push.models import Subscription
from leaderboard.boards.listing import daily_results
from leaderboard.seasons.streaks import streak_of_player

# After an outage, or on a phone that was off, an older reminder would come at the wrong hour.
USEFUL_FOR = timedelta(hours=2)


def set_reminder(subscription: Subscription, hour: int, zone: str) -> None:
    Subscription.objects.filter(pk=subscription.pk).update(
        reminder_time=time(hour), zone=zone, remind_at=_next_time(time(hour), zone)
    )


@transaction.atomic
def send_next_reminder() -> bool:
    """Deal with the reminder that has been due for longest. Returns False when none is due."""
    now, day = timezone.now(), today()
    due = Subscription.objects.filter(remind_at__lte=now).order_by("remind_at")
    subscription = due.select_for_update(skip_locked=True).first()
    if subscription is None:
        return False
    assert subscription.remind_at is not None
    assert subscription.reminder_time is not None
    player, time_left = subscription.player, subscription.remind_at + USEFUL_FOR - now
    if time_left > timedelta() and subscription.reminded_on != day and not _has_played(player, day):
        push_to_browser(subscription, partial(_reminder, player), time_left)
        subscription.reminded_on = day
    subscription.remind_at = _next_time(subscription.reminder_time, subscription.zone)
    subscription.save(update_fields=["remind_at", "reminded_on"])
    return True


def _next_time(on_the_clock: time, zone_name: str) -> datetime:
    now, zone = timezone.now(), ZoneInfo(zone_name)
    at = datetime.combine(now.astimezone(zone).date(), on_the_clock, zone)
    # The day is added on the wall clock, so the hour stays when the clocks change.
    return at if at.timestamp() > now.timestamp() else at + timedelta(days=1)


def _has_played(player: Player, day: date) -> bool:
    return daily_results().filter(player=player, contest__daily__date=day).exists()


def _reminder(player: Player) -> Notification:
    if streak := streak_of_player(player).current:
        body = ngettext(
            "Keep your %(count)d-day streak going.", "Keep your %(count)d-day streak going.", streak
        ) % {"count": streak}
    else:
        body = _("Start a streak today.")
    return Notification(_("Today’s daily is waiting"), body, reverse("home"))
