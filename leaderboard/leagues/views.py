"""A league's table, its CSV, and the owner's form."""

from datetime import timedelta

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import groups
from common.edits import Overtaken
from common.form_keys import once_per_form
from common.limits import spend
from common.refusals import Illegal, NotFound
from common.spreadsheets import csv_response
from game.deals.days import today
from leaderboard.chat.posts import league_post
from leaderboard.chat.webhooks import working_webhook
from leaderboard.forms import LineField
from leaderboard.leagues import organising, tables
from leaderboard.leagues.models import League

USUAL_LENGTH = timedelta(weeks=12)
_DAY = forms.DateInput({"type": "date"}, "%Y-%m-%d")


class LeagueForm(forms.Form):
    name = LineField(label=gettext_lazy("League name"), label_suffix="", max_length=40)
    first_day = forms.DateField(label=gettext_lazy("First day"), label_suffix="", widget=_DAY)
    last_day = forms.DateField(label=gettext_lazy("Last day"), label_suffix="", widget=_DAY)
    version = forms.IntegerField(widget=forms.HiddenInput, required=False)


@require_safe
@never_cache
@login_required
def detail(
    request: HttpRequest, code: str, league_id: int, number: int | None = None
) -> HttpResponse:
    """The whole league's table or, with a number, that week's."""
    group = groups.get_group(request.user, code)
    league = organising.get_league(group, league_id)
    weeks = tables.weeks_of(league)
    week = next((each for each in weeks if each.number == number), None)
    if number is not None and not week:
        raise NotFound(_("This league has no such week."))
    monday = week.monday if week else None
    lines = tables.table_of(league, monday)
    context = {
        "group": group,
        "league": league,
        "week": week,
        "weeks": weeks[::-1],
        "lines": lines,
        "others": [other for other in tables.leagues_of(group) if other != league],
        "to_copy": None if working_webhook(group) else league_post(league, lines, monday),
    }
    return render(request, "leagues/league.html", context)


@require_safe
@never_cache
@login_required
def spreadsheet(request: HttpRequest, code: str, league_id: int) -> HttpResponse:
    league = organising.get_league(groups.get_group(request.user, code), league_id)
    weeks, points = league.weeks_so_far(), tables.points_by_week(league)
    headings = [pgettext("on a board", "Rank"), _("Player"), _("Points"), _("Played")]
    headings += [
        _("Week of %(day)s") % {"day": date_format(league.days_of(week)[0], _("j F Y"))}
        for week in weeks
    ]
    rows = [
        [rank, name, total, played, *(points.get((user_id, week), 0) for week in weeks)]
        for rank, user_id, name, _is_simulated, total, played in tables.table_of(league)
    ]
    return csv_response(f"league-{league.first_day}.csv", [headings, *rows])


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
@once_per_form
def edit(request: HttpRequest, code: str, league_id: int | None = None) -> HttpResponse:
    """Without an id, it starts a league."""
    group = groups.get_own_group(request.user, code)
    league = None if league_id is None else organising.get_league(group, league_id)
    if league:
        initial = {name: getattr(league, name) for name in LeagueForm.base_fields}
    else:
        taken = [other.last_day + timedelta(days=1) for other in tables.leagues_of(group)]
        first = max([today(), *taken])
        initial = {"first_day": first, "last_day": first + USUAL_LENGTH - timedelta(days=1)}
    form = LeagueForm(request.POST.copy() if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        spend(request, "group")
        try:
            return redirect(_save(request, code, league, form))
        except Overtaken as refusal:
            form.data["version"] = initial["version"]  # type: ignore[index]
            form.add_error(None, str(refusal))
        except Illegal as refusal:
            form.add_error(None, str(refusal))
    context = {"group": group, "league": league, "form": form}
    return render(request, "leagues/edit.html", context, status=400 if form.errors else 200)


@require_POST
@once_per_form
def delete(request: HttpRequest, code: str, league_id: int) -> HttpResponse:
    spend(request, "group")
    organising.delete_league(request.user, code, league_id)
    messages.success(request, _("The league is deleted."))
    return redirect("group-settings", code)


def _save(request: HttpRequest, code: str, league: League | None, form: LeagueForm) -> League:
    values = dict(form.cleaned_data)
    version = values.pop("version")
    if league:
        return organising.change_league(request.user, code, league.pk, version, **values)
    return organising.create_league(request.user, code, **values)
