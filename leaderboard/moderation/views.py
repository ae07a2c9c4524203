"""The moderators' pages. `leaderboard.admin` mounts them behind the permission."""

from collections.abc import Callable
from typing import Any, cast
from uuid import UUID

from django.contrib import admin, messages
from django.contrib.auth import get_user_model
from django.contrib.auth.models import AbstractUser
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.db.models.functions import Length
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.profiles import profile_of
from common.form_keys import once_per_form
from common.refusals import Malformed, Refusal
from game.play.actions import line_at
from game.play.exposures import reveal_to_staff, seen_as_staff
from game.play.models import Entry
from game.play.table.replay import replay_context
from game.runs.models import Run
from leaderboard.boards.listing import daily_results
from leaderboard.forms import DecisionForm, SearchForm, posted
from leaderboard.moderation import decisions
from leaderboard.moderation.decisions import Kind
from leaderboard.moderation.models import Decision

QUEUE = "admin:leaderboard_flag_changelist"
ROWS = 25


@require_safe
def queue(request: HttpRequest) -> HttpResponse:
    search = SearchForm(request.GET)
    name = search.cleaned_data["name"] if search.is_valid() else ""
    found = get_user_model().objects.filter(username__icontains=name)
    found = found.order_by(Length("username"), "username")
    flags = decisions.held_flags().select_related("entry__contest__daily", "entry__user__profile")
    reports = decisions.open_reports().select_related("reporter").order_by("at")
    context = {
        "name": name,
        "found": found[:ROWS] if name else [],
        "flags": _page(request, flags),
        "runs": decisions.recently_held_runs()[:ROWS],
        "reported": [
            (user, reports.filter(user=user)) for user in decisions.reported_users()[:ROWS]
        ],
    }
    return _render(request, "queue", "Moderation queue", context)


@require_safe
def player(request: HttpRequest, user_id: int) -> HttpResponse:
    user = get_object_or_404(get_user_model(), pk=user_id)
    entries = daily_results().filter(user=user).select_related("contest__daily", "flag")
    context = {
        "account": user,
        "profile": profile_of(user_id),
        "entries": _page(
            request, entries.order_by("-contest__daily__date", "contest__daily__level")
        ),
        "runs": decisions.held_runs().filter(player__user=user)[:ROWS],
        "decisions": _decisions().filter(user=user),
    }
    return _render(request, "player", user.username, context)


@require_safe
def log(request: HttpRequest) -> HttpResponse:
    return _render(request, "log", "Moderation log", {"decisions": _page(request, _decisions())})


@require_http_methods(["GET", "HEAD", "POST"])
def replay(request: HttpRequest, entry_id: int) -> HttpResponse:
    """Replay a result. While its daily is open, looking leaves the moderator unranked on it."""
    entry, moderator = _get_entry(entry_id), _moderator(request)
    daily = entry.daily
    title = f"Replay of {entry.user}"
    if daily.is_open and not seen_as_staff(moderator.pk).filter(deal=daily.deal).exists():
        if request.POST.get("confirm") != "true":
            return _render(request, "confirm", title, {"entry": entry})
        reveal_to_staff(moderator.pk, daily.deal)
    if request.method == "POST":
        return redirect(request.path)
    actions = list(entry.game.log.filter(version__lte=entry.version))
    context = replay_context(request, daily.deal.row, line_at(entry.game, entry.version))
    context |= {
        "entry": entry,
        "timings": [(action, (action.at - actions[0].at).total_seconds()) for action in actions],
    }
    return _render(request, "replay", title, context)


@require_POST
@once_per_form
def decide_result(request: HttpRequest, entry_id: int) -> HttpResponse:
    entry = _get_entry(entry_id)

    def decide(moderator: AbstractUser, form: dict[str, Any]) -> Decision:
        if form["kind"] == Kind.CLEAR:
            return decisions.clear(moderator, entry, form["note"], request.POST.get("seen"))
        if form["kind"] == Kind.VOID:
            return decisions.void(moderator, entry, form["note"], request.POST.get("seen"))
        raise Malformed("A result is either cleared or voided.")

    return _attempt(request, decide)


@require_POST
@once_per_form
def clear_run(request: HttpRequest, run_id: UUID) -> HttpResponse:
    run = get_object_or_404(Run, pk=run_id, player__user__isnull=False)
    return _attempt(request, lambda moderator, form: decisions.clear_run(moderator, run))


@require_POST
@once_per_form
def decide_player(request: HttpRequest, user_id: int) -> HttpResponse:
    get_object_or_404(get_user_model(), pk=user_id)

    def decide(moderator: AbstractUser, form: dict[str, Any]) -> Decision:
        if form["kind"] == Kind.RENAME:
            return decisions.rename(
                moderator, user_id, form["name"], form["note"], request.POST.get("seen")
            )
        if form["kind"] == Kind.KEEP:
            return decisions.keep_name(moderator, user_id, form["note"], request.POST.get("seen"))
        if form["kind"] == Kind.BAN:
            return decisions.ban(moderator, user_id, form["note"])
        raise Malformed("A player is renamed or banned, or keeps their name.")

    return _attempt(request, decide)


@require_POST
@once_per_form
def reverse_decision(request: HttpRequest, decision_id: int) -> HttpResponse:
    decision = get_object_or_404(Decision, pk=decision_id)
    return _attempt(
        request, lambda moderator, form: decisions.reverse(moderator, decision, form["note"])
    )


def _attempt(
    request: HttpRequest, decide: Callable[[AbstractUser, dict[str, Any]], Decision]
) -> HttpResponse:
    """Do it or say why not, and go back to the page that the form was on."""
    try:
        messages.success(request, f"{decide(_moderator(request), posted(request, DecisionForm))}.")
    except Refusal as refusal:
        messages.error(request, str(refusal))
    back = request.POST.get("back", "")
    is_ours = back.isprintable() and url_has_allowed_host_and_scheme(back, None)
    return HttpResponseRedirect(back) if is_ours else redirect(QUEUE)


def _moderator(request: HttpRequest) -> AbstractUser:
    return cast(AbstractUser, request.user)


def _get_entry(entry_id: int) -> Entry:
    return get_object_or_404(daily_results(), pk=entry_id, user__isnull=False)


def _decisions() -> QuerySet[Decision]:
    return Decision.objects.select_related(
        "moderator", "user", "entry__contest__daily", "run", "reversal"
    )


def _page(request: HttpRequest, rows: QuerySet[Any]) -> object:
    return Paginator(rows, ROWS).get_page(request.GET.get("page"))


def _render(request: HttpRequest, page: str, title: str, context: dict[str, Any]) -> HttpResponse:
    context = admin.site.each_context(request) | {"title": title} | context
    return render(request, f"leaderboard/moderating/{page}.html", context)
