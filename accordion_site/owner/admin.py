"""Players in the admin: roles, reset links, renaming and deletion."""

from typing import Any

import allauth.account.admin
import allauth.mfa.admin
import allauth.socialaccount.admin  # noqa: F401
import knox.admin  # noqa: F401
from allauth.account.decorators import secure_admin_login
from allauth.account.models import EmailAddress
from allauth.account.utils import get_next_redirect_url
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django import forms
from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from knox.models import AuthToken

from accordion_site.privacy.data import FORMER_STAFF, delete_account
from accounts import credentials
from accounts.forms import NameField
from accounts.models import User
from common.edits import EditForm


def _go_on(request: HttpRequest, extra_context: object = None) -> HttpResponse:
    """Django's own form would let one of the staff sign in as another, by the password alone."""
    return HttpResponseRedirect(get_next_redirect_url(request) or reverse("admin:index"))


# The admin signs in through the site's page, and so with its limits and its second step.
admin.site.login = secure_admin_login(_go_on)  # type: ignore[method-assign]
# Their own pages would let staff give any account a token, address or link, and so enter it.
admin.site.unregister(
    [AuthToken, EmailAddress, Authenticator, SocialAccount, SocialApp, SocialToken]
)
admin.site.unregister(Group)
# Here a group is a circle of friends. A proxy model would move these pages and their permissions.
Group._meta.verbose_name, Group._meta.verbose_name_plural = "role", "roles"


@admin.register(Group)
class RoleAdmin(GroupAdmin):
    form = EditForm

    def summary(self, request: HttpRequest) -> str:
        return "What each role, such as Curator or Moderator, may do."


class RoleFilter(admin.RelatedFieldListFilter):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.title = "role"


class GrantRoleForm(forms.Form):
    player = NameField(label="Player’s name", widget=forms.TextInput({"autocomplete": "off"}))
    role = forms.ModelChoiceField(Group.objects.order_by("name"), widget=forms.RadioSelect)

    def clean_player(self) -> User:
        name = self.cleaned_data["player"]
        if user := User.objects.called(name):
            return user
        raise forms.ValidationError("No player has that name. They need to sign up first.")


class PlayerForm(EditForm):
    class Meta:
        model = User
        fields = ["username", "email", "groups", "is_superuser", "is_active"]
        widgets = {"groups": forms.CheckboxSelectMultiple}
        labels = {"groups": "Roles", "is_superuser": "Admin", "is_active": "Can sign in"}
        help_texts = {
            "groups": "A role opens its part of the admin.",
            "is_superuser": "An admin can do everything, and can take over any account.",
            "is_active": "",
        }


@admin.register(User)
class UserAdmin(admin.ModelAdmin[User]):
    """Whoever can edit accounts can take any of them over, so no permission opens this."""

    form = PlayerForm
    change_form_template = "account/admin/player.html"
    change_list_template = "account/admin/players.html"
    list_display = ["username", "roles", "second_factor", "is_active", "date_joined"]
    list_filter = [("groups", RoleFilter), "is_superuser", "is_active"]
    search_fields = ["username", "email"]
    ordering = ["-is_staff", "-date_joined"]

    def summary(self, request: HttpRequest) -> str:
        return "Grant a role, or help someone who is locked out."

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return request.user.is_superuser

    has_change_permission = has_delete_permission = has_view_permission

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        players = super().get_queryset(request).exclude(username__startswith=FORMER_STAFF)
        has_factor = Exists(Authenticator.objects.filter(user=OuterRef("pk")))
        return players.annotate(has_factor=has_factor).prefetch_related("groups")

    @admin.display(boolean=True)
    def second_factor(self, user: Any) -> bool:
        return bool(user.has_factor)

    def get_exclude(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        """An admin cannot lock themselves out."""
        return ["is_superuser", "is_active"] if obj == request.user else []

    def roles(self, user: User) -> str:
        return ", ".join(["Admin"] * user.is_superuser + [role.name for role in user.groups.all()])

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        credentials.settle_staff(form.instance)
        if "email" in form.changed_data:
            credentials.set_email(form.instance, form.instance.email)

    def construct_change_message(self, request: HttpRequest, form: Any, *args: Any) -> Any:
        message = super().construct_change_message(request, form, *args)
        if {"groups", "is_superuser"} & set(form.changed_data):
            message.append(
                {"changed": {"fields": [f"roles to {self.roles(form.instance) or 'none'}"]}}
            )
        return message

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would list every move that they ever made."""
        return [f"{user}, with all their games and results" for user in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_account(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        delete_account(*queryset)

    @transaction.atomic
    def response_action(self, request: HttpRequest, *args: Any, **options: Any) -> Any:
        """Django logs a deletion before it makes it, so a refusal must take the entry back."""
        return super().response_action(request, *args, **options)

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        return [
            path("grant/", guarded(self.grant), name="accounts_user_grant"),
            path("<int:pk>/reset/", guarded(self.reset), name="accounts_user_reset"),
            *super().get_urls(),
        ]

    def grant(self, request: HttpRequest) -> HttpResponse:
        context = self._context(request, "Grant a role")
        form = GrantRoleForm(request.POST if request.method == "POST" else None)
        if not form.is_valid():
            return render(request, "account/admin/grant.html", {**context, "form": form})
        user, role = form.cleaned_data["player"], form.cleaned_data["role"]
        with transaction.atomic():
            credentials.grant_role(user, role)
            self.log_change(request, user, f"Granted the role {role}.")
        self.message_user(request, f"{user} is now a {role}.")
        return redirect("admin:accounts_user_changelist")

    def reset(self, request: HttpRequest, pk: int) -> HttpResponse:
        context = self._context(request, "Locked out")
        context["player"] = user = get_object_or_404(User, pk=pk)
        if "remove_factors" in request.POST:
            with transaction.atomic():
                credentials.remove_factors(user)
                self.log_change(request, user, "Removed the second factors.")
            self.message_user(request, f"{user} now signs in without a second step.")
            return redirect("admin:accounts_user_change", pk)
        if request.method == "POST":
            self.log_change(request, user, "Issued a one-time reset link.")
            context["link"] = credentials.reset_link(user)
        return render(request, "account/admin/reset.html", context)

    def _context(self, request: HttpRequest, title: str) -> dict[str, Any]:
        if not self.has_change_permission(request):
            raise PermissionDenied
        return {**self.admin_site.each_context(request), "opts": self.opts, "title": title}
