"""The admin's page for the identity."""

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.decorators import permission_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accordion_site.owner.identity.forms import IdentityForm
from accordion_site.owner.identity.memory import REFRESH_SECONDS, refresh_identity
from accordion_site.owner.models import Identity

EDIT_IDENTITY = "owner.change_identity"


@require_http_methods(["GET", "HEAD", "POST"])
@permission_required(EDIT_IDENTITY, raise_exception=True)
def edit_identity(request: HttpRequest) -> HttpResponse:
    form = _save(request) if request.method == "POST" else None
    # Another process may have taken the change, and this page must show it at once.
    saved = refresh_identity()
    if form and form.is_valid():
        messages.success(request, f"Saved. Every page shows it within {REFRESH_SECONDS} seconds.")
        return redirect("admin:identity")
    context = {"title": "Identity", "form": form or IdentityForm(instance=saved), "saved": saved}
    return render(request, "owner/identity.html", admin.site.each_context(request) | context)


@transaction.atomic
def _save(request: HttpRequest) -> IdentityForm:
    identity, _ = Identity.objects.select_for_update().get_or_create(pk=1)
    form = IdentityForm(request.POST, request.FILES, instance=identity)
    if form.is_valid() and form.has_changed():
        form.save()
        assert request.user.pk
        LogEntry.objects.log_actions(request.user.pk, [identity], CHANGE, _describe(form))
    return form


def _describe(form: IdentityForm) -> str:
    """The line for History. It keeps the text that was replaced, which is nowhere else."""
    changed = [name for name in form.changed_data if name != "seen"]
    replaced = [
        f"The {_label(name)} was: {was}" for name in changed if (was := form.initial.get(name))
    ]
    return "\n\n".join([f"Changed: {', '.join(map(_label, changed))}.", *replaced])


def _label(name: str) -> str:
    return name.replace("_", " ")
