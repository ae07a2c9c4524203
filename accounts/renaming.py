"""A player changes their own name, once in 30 days."""

from datetime import datetime, timedelta
from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from accounts import names
from accounts.confirming import confirm_form
from accounts.forms import NAME_HELP, ConfirmForm, NameField
from accounts.locks import lock_accounts
from accounts.models import FormerName, User
from common.refusals import Illegal

RENAME_EVERY = timedelta(days=30)


class NameForm(ConfirmForm):
    name = NameField(label=gettext_lazy("New name"), help_text=NAME_HELP)
    field_order = ["name", "password"]


def next_rename(user: User) -> datetime | None:
    """When they may rename themselves again, if not now."""
    due = user.renamed_at and user.renamed_at + RENAME_EVERY
    return due if due and due > timezone.now() else None


@transaction.atomic
def rename_self(user_id: int, name: str) -> None:
    lock_accounts(user_id)
    user = User.objects.get(pk=user_id)
    if next_rename(user):
        raise Illegal(_("You can change your name once in 30 days."))
    if name == user.username:
        raise Illegal(_("That is your name already."))
    former = FormerName.held(name).filter(user=user).last()
    if former and not former.given_up and not User.objects.like(name).exists():
        raise Illegal(_("A moderator changed that name. Choose another."))
    user.username, user.renamed_at = name, timezone.now()
    try:
        user.full_clean(exclude=["password", "email"])
        user.save(update_fields=["username", "renamed_at"])
    except ValidationError as error:
        raise Illegal(error.messages[0]) from None
    except IntegrityError:  # Someone took it after the check.
        raise Illegal(str(names.TAKEN)) from None
    user.former_names.filter(pk=user.former_names.latest("pk").pk).update(given_up=True)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def change_name(request: HttpRequest) -> HttpResponse:
    if due := next_rename(cast(User, request.user)):
        return render(request, "account/change_name.html", {"due": due})
    form = confirm_form(request, NameForm)
    if form.is_valid():
        name = form.cleaned_data["name"]
        try:
            rename_self(form.user.pk, name)
        except Illegal as refusal:
            form.add_error("name", str(refusal))
        else:
            messages.success(request, _("You are now %(name)s.") % {"name": name})
            return redirect("account-settings")
    return render(request, "account/change_name.html", {"form": form})
