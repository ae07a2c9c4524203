from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.curation import week
from game.curation.log import say
from game.deals.models import Daily

MOST_WARNINGS = 3


def page(
    request: HttpRequest, name: str, title: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    context = {**admin.site.each_context(request), "title": title, **context}
    return render(request, f"curation/{name}.html", context, status=status)


def curator_id(request: HttpRequest) -> int:
    assert request.user.pk
    return request.user.pk


def warn_about(request: HttpRequest, dailies: Iterable[Daily]) -> None:
    warnings = [
        f"{say(daily.date)}: {warning}"
        for daily in dailies
        if (warning := week.warning(daily.deal, daily.date))
    ]
    if len(warnings) > MOST_WARNINGS:
        warnings = [f"{len(warnings)} days are off the week. The calendar marks them."]
    for warning in warnings:
        messages.warning(request, warning)
