"""A player's groups, a group's own page, its owner's settings, and invitations."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import groups
from accounts.models import Group
from common.addresses import shareable_url
from common.form_keys import once_per_form
from common.limits import spend
from common.refusals import Refusal
from game.deals.dailies import find_daily
from game.deals.days import today
from game.rules import DAILY_LEVELS, Level
from leaderboard.boards.addresses import Address
from leaderboard.boards.ending import LEADERS, group_day
from leaderboard.chat.posts import league_post, week_post
from leaderboard.chat.webhooks import find_webhook, working_webhook
from leaderboard.forms import GroupForm, posted
from leaderboard.groups.winners import past_winners
from leaderboard.leagues.tables import featured_league, leagues_of, table_of

ACCEPTED_KEY = "invitation_accepted"
ACCEPTED_FOR = timedelta(minutes=15)


@require_http_methods(["GET", "HEAD", "POST"])
@once_per_form
def index(request: HttpRequest) -> HttpResponse:
    form = GroupForm(request.POST if request.method == "POST" else None)
    if form.is_bound and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    if form.is_valid():
        spend(request, "group")
        return redirect("group", groups.create_group(request.user, form.cleaned_data["name"]).code)
    own = Group.objects.filter(pk__in=groups.groups_of(request.user)).order_by("name", "pk")
    context = {"groups": own.annotate(size=Count("memberships")), "form": form}
    return render(request, "leaderboard/groups.html", context, status=400 if form.errors else 200)


@require_safe
@never_cache
@login_required
def detail(request: HttpRequest, code: str) -> HttpResponse:
    group = groups.get_group(request.user, code)
    dailies = filter(None, (find_daily(today(), level) for level in DAILY_LEVELS))
    link = group.invitation and reverse("invitation", args=[group.invitation])
    owner_id, members = groups.owner_of(group), groups.member_rows(group)
    context = {
        "group": group,
        "owner_id": owner_id,
        "is_owner": owner_id == request.user.pk,
        "size": len(members),
        "members": members,
        "days": [(daily, group_day(group, daily, request.user.pk)) for daily in dailies],
        "boards": Address("day", today(), Level.CLASSIC, group).spans(),
        "invitation": link and shareable_url(request, link),
    }
    context |= _standings(group, members, request.user.pk)
    return render(request, "leaderboard/group.html", context)


def _standings(group: Group, members: list[groups.Member], user_id: int | None) -> dict[str, Any]:
    """While a league is being played, it takes the place of the weeks' boards."""
    league, webhook = featured_league(leagues_of(group)), find_webhook(group)
    table = table_of(league) if league else []
    running = league if league and league.has_begun and not league.is_over else None
    to_copy = None
    if webhook is None or webhook.is_off:
        to_copy = league_post(running, table) if running else week_post(group, today())
    own = [line for line in table[LEADERS:] if line.user_id == user_id]
    return {
        "league": league,
        "league_leaders": table[:LEADERS] + own,
        "winners": [] if running else past_winners(group, members),
        "webhook": webhook,
        "to_copy": to_copy,
    }


@require_safe
@never_cache
@login_required
def settings(request: HttpRequest, code: str) -> HttpResponse:
    group = groups.get_own_group(request.user, code)
    context = {"group": group, "leagues": leagues_of(group), "webhook": find_webhook(group)}
    return render(request, "leaderboard/group_settings.html", context)


@require_POST
def rename(request: HttpRequest, code: str) -> HttpResponse:
    spend(request, "group")
    groups.rename_group(request.user, code, posted(request, GroupForm)["name"])
    return _done(request, _("The group is renamed."), code)


@require_POST
@once_per_form
def revoke(request: HttpRequest, code: str, replace: bool) -> HttpResponse:
    spend(request, "group")
    groups.revoke_invitation(request.user, code, replace=replace)
    said = (
        _("Here is a new link. No older one works.") if replace else _("The link no longer works.")
    )
    return _done(request, said, code)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
@once_per_form
def remove(request: HttpRequest, code: str, membership_id: int) -> HttpResponse:
    if request.method != "POST":
        group = groups.get_own_group(request.user, code)
        context = {"group": group, "member": groups.get_other_member(group, membership_id)}
        return render(request, "leaderboard/remove_member.html", context)
    spend(request, "group")
    groups.remove_member(request.user, code, membership_id)
    return _done(
        request, _("They are out of the group, and the link that they had no longer works."), code
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
@once_per_form
def hand_over(request: HttpRequest, code: str, membership_id: int) -> HttpResponse:
    if request.method != "POST":
        group = groups.get_own_group(request.user, code)
        context = {"group": group, "member": groups.get_successor(group, membership_id)}
        return render(request, "leaderboard/hand_over.html", context)
    spend(request, "group")
    groups.hand_over(request.user, code, membership_id)
    return _done(request, _("The group is handed over. You are still a member."), code)


@require_POST
@once_per_form
def leave(request: HttpRequest, code: str) -> HttpResponse:
    spend(request, "group")
    groups.leave(request.user, code)
    return _done(request, _("You have left the group."))


@require_POST
@once_per_form
def delete(request: HttpRequest, code: str) -> HttpResponse:
    spend(request, "group")
    groups.delete_group(request.user, code)
    return _done(request, _("The group is deleted. Everyone keeps their results."))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation(request: HttpRequest, invitation: str) -> HttpResponse:
    """Opening the link joins nobody. A guest who accepts is sent to sign up or in."""
    group = groups.get_invited(invitation)
    if groups.groups_of(request.user).contains(group):
        return redirect("group", group.code)
    if request.method != "POST":
        context = {"name": group.name, "size": group.memberships.count()}
        context["webhook"] = working_webhook(group)
        return render(request, "leaderboard/invitation.html", context)
    spend(request, "group")
    if request.user.is_authenticated:
        groups.join(request.user, invitation)
        return _done(request, _joined(group), group.code)
    request.session[ACCEPTED_KEY] = [invitation, (timezone.now() + ACCEPTED_FOR).timestamp()]
    messages.info(request, _("Sign up or in here, and you join %(group)s.") % {"group": group})
    door = "account_login" if request.POST.get("door") == "sign-in" else "account_signup"
    return redirect_to_login(request.path, door)


def join_at_sign_in(request: HttpRequest, user: AbstractBaseUser, **kwargs: Any) -> None:
    """Browsers are shared, so a sign-in that did not follow from the invitation only offers it."""
    if ACCEPTED_KEY not in request.session:
        return
    invitation, until = request.session.pop(ACCEPTED_KEY)
    link = reverse("invitation", args=[invitation])
    leads_to = request.POST.get("next") or request.GET.get("next")
    if timezone.now().timestamp() > until:
        return
    try:
        if leads_to == link:
            messages.success(request, _joined(groups.join(user, invitation)))
        else:
            offer = _('To join {group}, <a href="{link}">open the invitation</a>.')
            group = groups.get_invited(invitation)
            messages.info(request, format_html(offer, group=group, link=link))
    except Refusal as refusal:
        messages.warning(request, str(refusal))


def _joined(group: Group) -> str:
    return _("You have joined %(group)s.") % {"group": group}


def _done(request: HttpRequest, message: str, code: str | None = None) -> HttpResponse:
    messages.success(request, message)
    return redirect("group", code) if code else redirect("groups")
