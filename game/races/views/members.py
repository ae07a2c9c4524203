"""What a visitor who is signed out sees of a group's race or challenge."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.races.models import MembersOnly

View = Callable[..., HttpResponse]


def offers_sign_in(view: View) -> View:
    @wraps(view)
    def offering(request: HttpRequest, **address: Any) -> HttpResponse:
        try:
            return view(request, **address)
        except MembersOnly as refusal:
            if request.user.is_authenticated:
                raise
            return render(request, "races/members_only.html", status=refusal.status)

    return offering
