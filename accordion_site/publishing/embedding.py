"""The admin's page with the line that shows the puzzle of the day on another site."""

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accordion_site.owner.identity.editing import EDIT_IDENTITY
from game.curation.models import CURATE


def may_embed(request: HttpRequest) -> bool:
    return request.user.has_perm(CURATE) or request.user.has_perm(EDIT_IDENTITY)


@require_safe
def embedding(request: HttpRequest) -> HttpResponse:
    if not may_embed(request):
        raise PermissionDenied
    context = {**admin.site.each_context(request), "title": "On another site"}
    return render(request, "publishing/embedding.html", context)
