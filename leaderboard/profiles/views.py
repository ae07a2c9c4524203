"""Profiles, and the replay of a result."""

from datetime import date

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.profiles import profile_of
from common.limits import spend
from common.refusals import NotFound
from game.deals.dailies import find_daily
from game.deals.days import today
from game.play.actions import line_at
from game.play.games import protected
from game.play.table.replay import replay_context
from game.rules import DAILY_LEVELS, Level
from leaderboard.boards.listing import daily_filter
from leaderboard.forms import ReportForm, posted
from leaderboard.moderation import decisions
from leaderboard.moderation.models import Decision
from leaderboard.profiles import privacy, records
from leaderboard.ratings.progress import progress_of
from leaderboard.seasons.models import Period
from leaderboard.seasons.periods import start_of
from leaderboard.seasons.streaks import DAY, streak_of

RECENT = 10


@require_safe
def profile(request: HttpRequest, name: str, day: date | None = None) -> HttpResponse:
    """The calendar shows the month that holds `day`."""
    account = records.get_account(request.user, name)
    results = records.results_shown(request.user, account)
    this_month = today().replace(day=1)
    first = results.order_by("contest__daily__date").first()
    first_month = first.daily.date.replace(day=1) if first else this_month
    month = day.replace(day=1) if day else this_month
    if (day and day > today()) or month < first_month:
        raise NotFound(_("This player's calendar has no such month."))
    context = {
        "account": account,
        "profile": profile_of(account.pk),
        "streak": streak_of(account.pk),
        "bests": [records.bests(results, level) for level in DAILY_LEVELS],
        "recent": results.order_by("-contest__daily__date", "contest__daily__level")[:RECENT],
        "progress": progress_of(account, results),
        "today": today(),
        "month": month,
        "weekdays": [start_of(Period.WEEK, month) + n * DAY for n in range(7)],
        "weeks": records.weeks(results, month),
        "earlier": (month - DAY).replace(day=1) if month > first_month else None,
        "later": (month + 31 * DAY).replace(day=1) if month < this_month else None,
    }
    if account.pk == request.user.pk:
        context |= {
            "is_own": True,
            "shown_under": "bests",
            "flags": records.doubted_results(account.pk),
            "ban": records.decisions_in_force(account.pk).filter(kind=Decision.Kind.BAN).first(),
            "renamed": records.recent_rename(account),
        }
    return render(request, "leaderboard/profile.html", context)


@require_POST
@login_required
def set_listing(request: HttpRequest) -> HttpResponse:
    assert request.user.pk
    spend(request, "preferences")
    hidden = request.POST.get("listed") != "yes"
    privacy.set_hidden(request.user.pk, hidden)
    messages.success(
        request,
        _("You are off the public leaderboards.")
        if hidden
        else _("You are on the public leaderboards."),
    )
    return redirect("profile", request.user.get_username())


@require_POST
@login_required
def report(request: HttpRequest, name: str) -> HttpResponse:
    assert request.user.pk
    account = records.get_account(request.user, name)
    reason = posted(request, ReportForm)["reason"]
    spend(request, "report")
    if decisions.report_name(request.user.pk, account, reason):
        messages.success(request, _("Thank you. A moderator will look at this name."))
    else:
        messages.info(request, _("A moderator has read your earlier report, and kept this name."))
    return redirect("profile", name)


@require_safe
def replay(request: HttpRequest, day: date, level: Level, name: str) -> HttpResponse:
    daily = find_daily(day, level)
    if daily is None:
        raise NotFound(_("There is no such daily."))
    if not daily.is_closed:
        raise protected()
    account = records.get_account(request.user, name)
    entry = records.results_shown(request.user, account).filter(daily_filter(daily.pk)).first()
    if entry is None:
        raise NotFound(_("This player has no result for that daily."))
    context = {"daily": daily, "entry": entry, "account": account}
    context |= replay_context(request, daily.deal.row, line_at(entry.game, entry.version))
    return render(request, "leaderboard/replay.html", context | {"profile": profile_of(account.pk)})
